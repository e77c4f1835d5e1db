@tool
extends RefCounted
## Bakes all the splines of the edited scene together, and takes that back.

const SceneEdits := preload("scene_edits.gd")

## This marks the bake's root.
const MARK := &"_splinelay_level_bake"
## The root of what Bake to Nodes made has the path to its spline in this.
const BAKED_FROM := &"_splinelay_baked_from"


## Gives the root of the edited scene's bake, or null.
static func find_bake() -> Node:
	var root := EditorInterface.get_edited_scene_root()
	for child in root.get_children() if root else []:
		if child.has_meta(MARK):
			return child
	return null


## Gives the splines that show something, and whose change the edited scene would save.
static func splines_to_bake() -> Array:
	var suits := func(spline: Splinelay3D) -> bool:
		var is_shown := spline.is_visible_in_tree() and not spline.get_generated_nodes().is_empty()
		return is_shown and SceneEdits.is_editable(spline)
	return SceneEdits.nodes_of("Splinelay3D").filter(suits)


## Gives the splines that make no nodes, and have no bake of their own or of their instanced scene.
static func splines_to_revive() -> Array:
	var root := EditorInterface.get_edited_scene_root()
	var suits := func(spline: Splinelay3D) -> bool:
		if spline.makes_nodes or _is_baked_to_nodes(spline):
			return false
		return spline.owner == root or not _has_own_bake(spline)
	return SceneEdits.nodes_of("Splinelay3D").filter(suits)


static func bake(for_lightmaps: bool) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var splines := splines_to_bake()
	var baked := SplinelayLevel.bake(splines, for_lightmaps)
	if baked == null:
		SceneEdits.tell("Nothing was baked. The Output panel says why.")
		return
	if root is Node3D:
		baked.transform = root.global_transform.affine_inverse()
	var undo := EditorInterface.get_editor_undo_redo()
	undo.create_action("Bake Splines", UndoRedo.MERGE_DISABLE, root)
	for spline: Splinelay3D in splines:
		SceneEdits.set_property(spline, "makes_nodes", false)
	baked.set_meta(MARK, true)
	SceneEdits.add_node(root, baked)
	undo.commit_action()


static func remove_bake() -> void:
	var root := EditorInterface.get_edited_scene_root()
	var baked := find_bake()
	var undo := EditorInterface.get_editor_undo_redo()
	undo.create_action("Remove the Splines' Bake", UndoRedo.MERGE_DISABLE, root)
	for spline: Splinelay3D in splines_to_revive():
		SceneEdits.set_property(spline, "makes_nodes", true)
	# The bake's nodes may have been deleted by hand.
	if baked:
		undo.add_do_method(root, "remove_child", baked)
		undo.add_undo_method(root, "add_child", baked, true)
		for node: Node in [baked] + baked.find_children("*", "", true, false):
			if node.owner == root:
				undo.add_undo_method(node, "set_owner", root)
		undo.add_undo_reference(baked)
	undo.commit_action()


static func _is_baked_to_nodes(spline: Splinelay3D) -> bool:
	var is_its_bake := func(node: Node) -> bool:
		return node.get_node_or_null(node.get_meta(BAKED_FROM, ^"")) == spline
	return (spline.get_parent().get_children() + spline.get_children()).any(is_its_bake)


static func _has_own_bake(spline: Splinelay3D) -> bool:
	var is_bake := func(node: Node) -> bool: return node.has_meta(MARK)
	return spline.owner != null and spline.owner.get_children().any(is_bake)
