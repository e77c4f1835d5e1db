@tool
class_name SplinelaySceneKeeper
extends ResourceFormatSaver
## Keeps scenes whole in an editor that lacks the add-on's library.
##
## Such an editor has a [MissingNode] in the place of each of the add-on's nodes. It forgets the
## node's resources, its connections and what an outer scene changes of it, so this gives them back.
## It saves nothing: it is a saver because Godot runs those with no plugin to enable.

const KEPT := &"_splinelay_kept"


func _init() -> void:
	if Engine.is_editor_hint() and not ClassDB.class_exists(&"Splinelay3D"):
		_watch.call_deferred()


func _watch() -> void:
	var tree := Engine.get_main_loop() as SceneTree
	tree.node_added.connect(_keep)
	for node in tree.root.find_children("*", "MissingNode", true, false):
		_keep(node)


func _keep(node: Node) -> void:
	var missing := node as MissingNode
	if not missing or not missing.original_class.begins_with("Splinelay") or node.is_in_group(KEPT):
		return
	# A node enters the tree again with each change of tab, and may no longer be as it was saved.
	node.add_to_group(KEPT)
	var properties := {}
	var root := node if node.scene_file_path else node.owner
	while root:
		var scene: PackedScene = load(root.scene_file_path) if root.scene_file_path else null
		for state in _with_bases(scene.get_state() if scene else null):
			properties.merge(_saved_properties(state, root, node), true)
			_connect_as_saved(state, root, node)
		root = root.owner
	missing.recording_properties = true
	for property: StringName in properties:
		if property not in node:
			node.set(property, properties[property])
	missing.recording_properties = false


## A scene comes after those that it inherits.
func _with_bases(state: SceneState) -> Array[SceneState]:
	var states: Array[SceneState] = []
	while state:
		states.push_front(state)
		state = state.get_base_scene_state()
	return states


func _saved_properties(state: SceneState, root: Node, node: Node) -> Dictionary:
	var properties := {}
	for index in state.get_node_count():
		if root.get_node_or_null(state.get_node_path(index)) == node:
			for property in state.get_node_property_count(index):
				var value: Variant = state.get_node_property_value(index, property)
				properties[state.get_node_property_name(index, property)] = value
	return properties


func _connect_as_saved(state: SceneState, root: Node, node: Node) -> void:
	for index in state.get_connection_count():
		var target := root.get_node_or_null(state.get_connection_target(index))
		if not target or root.get_node_or_null(state.get_connection_source(index)) != node:
			continue
		var handler := Callable(target, state.get_connection_method(index))
		if state.get_connection_binds(index):
			handler = handler.bindv(state.get_connection_binds(index))
		if state.get_connection_unbinds(index) > 0:
			handler = handler.unbind(state.get_connection_unbinds(index))
		var event := state.get_connection_signal(index)
		if not node.has_signal(event):
			node.add_user_signal(event)
		if not node.is_connected(event, handler):
			node.connect(event, handler, state.get_connection_flags(index) | CONNECT_PERSIST)
