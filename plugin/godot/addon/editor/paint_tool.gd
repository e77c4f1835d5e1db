@tool
extends "viewport_tool.gd"
## Picks the control points of a SplinelayPatches3D with clicks, and gives them a colour.

const Marks := preload("marks.gd")

const REACH_PIXELS := 12
## Points this close, in metres, are one: painting just one of them would leave a seam.
const WELD := 0.0001

var _picker := ColorPickerButton.new()
var _save: Button
var _rim := Marks.dots(Color.BLACK, 11, 1)
var _picked_rim := Marks.dots(Color.ORANGE, 19, 0)
var _fill := Marks.dots(Color.WHITE, 7, 2)

## Each is a patch, a column and a row.
var _picked: Array[Vector3i] = []
## The colours that they had before the picker was opened; empty if nothing is being painted.
var _before := PackedColorArray()


func _init() -> void:
	name = "Splinelay Control Points"
	hide()
	_picker.custom_minimum_size.x = 48 * EditorInterface.get_editor_scale()
	_picker.tooltip_text = "The colour of the picked control points. Shift and a click picks more."
	_picker.edit_intensity = false
	_picker.color_changed.connect(_paint)
	_picker.popup_closed.connect(_commit)
	add_child(_picker)
	_save = _add_button(
		"Save Map", "Writes the colours to the map. Saving the scene does too.", _save_map
	)


static func save(patches: SplinelayPatches3D) -> void:
	if not patches.save_map():
		EditorInterface.get_editor_toaster().push_toast(
			"\n".join(patches.get_warnings()), EditorToaster.SEVERITY_ERROR
		)


func handles(object: Object) -> bool:
	return object is SplinelayPatches3D


func take_input(camera: Camera3D, event: InputEvent) -> bool:
	var clicked := _points_under(camera, event.position) if _is_click(event) else []
	if clicked.is_empty():
		return false
	_commit()
	if not event.shift_pressed:
		_picked.clear()
	for point: Vector3i in clicked:
		if point in _picked:
			_picked.erase(point)
		else:
			_picked.append(point)
	_show_changes()
	return true


func draw_gizmo(gizmo: EditorNode3DGizmo) -> void:
	var places := PackedVector3Array()
	var colors := PackedColorArray()
	for patch: int in _node.get_patch_count():
		places.append_array(_node.get_point_positions(patch))
		for color: Color in _node.get_point_colors(patch):
			colors.append(Color(color, 1))
	var picked := PackedVector3Array(_picked.filter(_exists).map(_position_of))
	if places:
		var dots := Marks.mesh(Mesh.PRIMITIVE_POINTS, places, colors)
		gizmo.add_mesh(dots, _rim)
		gizmo.add_mesh(dots, _fill)
	if picked:
		gizmo.add_mesh(Marks.mesh(Mesh.PRIMITIVE_POINTS, picked), _picked_rim)


func _let_go() -> void:
	if is_editing():
		_commit()
	_picked.clear()


func _refresh() -> void:
	if not _picked.all(_exists):
		_picked.clear()
		_before.clear()
	_picker.disabled = _picked.is_empty()
	if _picked and _before.is_empty():
		_picker.color = _color_of(_picked[-1])
	_save.disabled = not _node.is_modified()


func _save_map() -> void:
	_commit()
	save(_node)


func _exists(point: Vector3i) -> bool:
	if point.x >= _node.get_patch_count():
		return false
	var patch: Dictionary = _node.get_patch(point.x)
	return point.y < patch.columns and point.z < patch.rows


func _index_of(point: Vector3i) -> int:
	return point.y * _node.get_patch(point.x).rows + point.z


func _position_of(point: Vector3i) -> Vector3:
	return _node.get_point_positions(point.x)[_index_of(point)]


func _color_of(point: Vector3i) -> Color:
	return _node.get_point_colors(point.x)[_index_of(point)]


## The control point that is nearest to the mouse, and all others in the same place.
func _points_under(camera: Camera3D, mouse: Vector2) -> Array:
	var to_world := _node.global_transform
	var reach := REACH_PIXELS * EditorInterface.get_editor_scale()
	var places: Dictionary[Vector3i, Vector3] = {}
	var nearest := Vector3.INF
	var least := INF
	for patch: int in _node.get_patch_count():
		var rows: int = _node.get_patch(patch).rows
		var positions: PackedVector3Array = _node.get_point_positions(patch)
		for index in positions.size():
			var place := to_world * positions[index]
			if camera.is_position_behind(place):
				continue
			var gap := camera.unproject_position(place).distance_to(mouse)
			if gap <= reach:
				@warning_ignore("integer_division")
				places[Vector3i(patch, index / rows, index % rows)] = positions[index]
				if gap < least:
					least = gap
					nearest = positions[index]
	return places.keys().filter(
		func(point: Vector3i) -> bool: return places[point].distance_to(nearest) <= WELD
	)


func _paint(color: Color) -> void:
	if _before.is_empty():
		_before = PackedColorArray(_picked.map(_color_of))
	for point in _picked:
		_node.paint(point.x, point.y, point.z, color.clamp())


## Makes one step of undo of all that was tried since the picker was opened.
func _commit() -> void:
	if _before and _before != PackedColorArray(_picked.map(_color_of)):
		var undo := EditorInterface.get_editor_undo_redo()
		undo.create_action("Paint Control Points", UndoRedo.MERGE_DISABLE, _node)
		for index in _picked.size():
			var point := _picked[index]
			undo.add_do_method(_node, "paint", point.x, point.y, point.z, _color_of(point))
			undo.add_undo_method(_node, "paint", point.x, point.y, point.z, _before[index])
		undo.commit_action(false)
	_before.clear()
