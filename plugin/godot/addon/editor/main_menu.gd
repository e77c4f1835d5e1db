@tool
extends MenuButton
## The Splinelay menu over the 3D viewport. It makes, bakes, imports and exports splines.

const GroundProbe := preload("ground_probe.gd")
const LevelBaking := preload("level_baking.gd")
const SceneEdits := preload("scene_edits.gd")
const SceneFiles := preload("scene_files.gd")

## These come first. The add-on's other presets follow in a submenu.
const COMMON: Array[String] = ["road", "fence", "wall", "pipe", "wood"]
## A new path runs this high over the ground, in metres, where its preset hangs below it.
const HEIGHTS := {pipe = 1.0, railway = 0.45}
## A new path is a gentle bend. These are its points and their handles.
const POINTS: Array[Vector3] = [Vector3(-20, 0, 3), Vector3(0, 0, -3), Vector3(20, 0, 3)]
const HANDLES: Array[Vector3] = [Vector3(6, 0, -3), Vector3(7, 0, 0), Vector3(6, 0, 3)]
## A path for fills is a ring with this radius, in metres.
const RADIUS := 25.0
## A new path is put where the view meets the ground, if that is within this many metres.
const FARTHEST := 200.0

var _folder: String = get_script().resource_path.path_join("../../presets/styles").simplify_path()


func _init() -> void:
	text = "Splinelay"
	flat = false
	theme_type_variation = &"FlatMenuButton"
	switch_on_hover = true
	about_to_popup.connect(_fill)
	get_popup().index_pressed.connect(_run.bind(get_popup()))


func _fill() -> void:
	var menu := get_popup()
	menu.clear(true)
	for style in COMMON:
		_add(menu, "New " + style.capitalize(), _make.bind(style))
	var more := PopupMenu.new()
	more.index_pressed.connect(_run.bind(more))
	for file in DirAccess.get_files_at(_folder):
		if file.get_extension() == "toml" and file.get_basename() not in COMMON:
			_add(more, file.get_basename().capitalize(), _make.bind(file.get_basename()))
	menu.add_submenu_node_item("More Presets", more)
	_add(menu, "New Empty Path", _make.bind(""))
	menu.add_separator()
	var is_baked := LevelBaking.find_bake() != null
	var can_bake := not is_baked and not LevelBaking.splines_to_bake().is_empty()
	var can_remove := is_baked or not LevelBaking.splines_to_revive().is_empty()
	_add(menu, "Bake All", LevelBaking.bake.bind(false), can_bake)
	_add(menu, "Bake All for Lightmaps", LevelBaking.bake.bind(true), can_bake)
	_add(menu, "Remove the Bake", LevelBaking.remove_bake, can_remove)
	menu.add_separator()
	var can_export := not SceneEdits.nodes_of("Splinelay3D").is_empty()
	_add(menu, "Import Scene…", SceneFiles.ask_to_import)
	_add(menu, "Export Scene…", SceneFiles.ask_to_export, can_export)


func _add(menu: PopupMenu, title: String, action: Callable, is_enabled := true) -> void:
	menu.add_item(title)
	menu.set_item_metadata(-1, action)
	menu.set_item_disabled(-1, not is_enabled)


func _run(index: int, menu: PopupMenu) -> void:
	menu.get_item_metadata(index).call()


## Lays a preset along the selected path if that has no spline, and otherwise along a new one.
func _make(style: String) -> void:
	var spline := SceneEdits.new_spline(style.to_pascal_case() if style else "Spline")
	if style:
		spline.preset = _preset(style)
		if spline.preset == null:
			spline.free()
			return
	if EditorInterface.get_edited_scene_root() == null:
		_start_a_scene(spline.preset != null)
	var root := EditorInterface.get_edited_scene_root()
	var path := _bare_selected_path()
	var undo := EditorInterface.get_editor_undo_redo()
	undo.create_action("New " + spline.name, UndoRedo.MERGE_DISABLE, root)
	var is_area := spline.preset != null and not spline.preset.fills.is_empty()
	if path:
		if is_area:
			_add_missing_ground(root, path.global_transform * path.curve.tessellate())
		SceneEdits.add_node(path, spline)
	else:
		path = _new_path(root, _ring() if is_area else _bend(), HEIGHTS.get(style, 0.0))
		path.name = spline.name + "Path" if style else "Path"
		if is_area:
			var to_world := (
				root.global_transform as Transform3D if root is Node3D else Transform3D()
			)
			_add_missing_ground(root, to_world * path.transform * path.curve.tessellate())
		path.add_child(spline)
		spline.owner = path
		SceneEdits.add_node(root, path)
	undo.commit_action()
	SceneEdits.select(path)


## Most presets stand on the ground, so they get some.
func _start_a_scene(with_ground: bool) -> void:
	var level := Node3D.new()
	level.name = "Level"
	if with_ground:
		var terrain := SplinelayTerrain3D.new()
		terrain.name = "Terrain"
		level.add_child(terrain)
		terrain.owner = level
	EditorInterface.add_root_node(level)


## A wood grows only on the ground. Without any, the open action adds a terrain under its outline.
func _add_missing_ground(root: Node, outline: PackedVector3Array) -> void:
	if GroundProbe.is_under(outline):
		return
	var box := AABB(outline[0], Vector3.ZERO)
	for place in outline:
		box = box.expand(place)
	var terrain := SplinelayTerrain3D.new()
	terrain.name = "Terrain"
	terrain.size = terrain.size.max(Vector2(box.size.x, box.size.z).ceil())
	terrain.position = Vector3(box.get_center().x, box.position.y, box.get_center().z)
	if root is Node3D:
		terrain.transform = root.global_transform.affine_inverse() * terrain.transform
	SceneEdits.add_node(root, terrain)


## The splines of a scene share each preset, so that one edit changes them all.
func _preset(style: String) -> SplinelayPreset:
	for other: Splinelay3D in SceneEdits.nodes_of("Splinelay3D"):
		if other.preset and other.preset.resource_name == style and SceneEdits.is_editable(other):
			return other.preset
	var preset := SplinelayPreset.new()
	var outcome := preset.open_file(_folder.path_join(style + ".toml"))
	if outcome.error or outcome.warnings:
		SceneEdits.tell(outcome.error if outcome.error else "\n".join(outcome.warnings))
	preset.resource_name = style
	return null if outcome.error else preset


func _bare_selected_path() -> Path3D:
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is Path3D and node.curve and node.curve.point_count > 1:
			if SceneEdits.spline_of(node) == null:
				return node
	return null


func _bend() -> Curve3D:
	var curve := Curve3D.new()
	for index in POINTS.size():
		curve.add_point(POINTS[index], -HANDLES[index], HANDLES[index])
	return curve


func _ring() -> Curve3D:
	var curve := Curve3D.new()
	for outward: Vector3 in [Vector3.RIGHT, Vector3.BACK, Vector3.LEFT, Vector3.FORWARD]:
		# Handles of this length make a circle.
		var handle := 0.5523 * RADIUS * outward.cross(Vector3.UP)
		curve.add_point(RADIUS * outward, -handle, handle)
	curve.closed = true
	return curve


func _new_path(root: Node, curve: Curve3D, height: float) -> Path3D:
	var path := Path3D.new()
	path.curve = curve
	var place := _middle_of_the_view().snapped(Vector3(1, 0, 1)) + height * Vector3.UP
	path.position = root.to_local(place) if root is Node3D else place
	return path


func _middle_of_the_view() -> Vector3:
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var from := camera.global_position
	var to := from - FARTHEST * camera.global_basis.z
	var space := camera.get_world_3d().direct_space_state
	var hit := space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to)) if space else {}
	if hit:
		return hit.position
	var level: Variant = Plane.PLANE_XZ.intersects_segment(from, to)
	return level if level != null else from * Vector3(1, 0, 1)
