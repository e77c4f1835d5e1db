@tool
extends EditorPlugin
## Works on the demo as a designer would. A failed check is a Godot error, which fails the run.

const Fixtures := preload("res://tests/support/fixtures.gd")
const SCENE := "res://demo.tscn"
const DRAGGED_POINT := 2
const ARROW_PIXELS := 135

var _scene: Node
var _fence: Splinelay3D


func _enter_tree() -> void:
	_run.call_deferred()


func _run() -> void:
	await _frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	EditorInterface.open_scene_from_path(SCENE)
	EditorInterface.set_main_screen_editor("3D")
	await _frames(5)
	_scene = EditorInterface.get_edited_scene_root()
	_fence = _scene.get_node("Paddock/Fence")
	# The first save gives the demo's files their UIDs.
	await _save()
	await _zoom_out()
	for step: Callable in [
		_drag_and_undo,
		_delete_and_undo,
		_warning,
		_inspector,
		_screenshot,
		_bake_and_undo,
		_edit_the_lamp
	]:
		print("editor: ", step.get_method())
		await step.call()
	await _save()
	EditorInterface.get_base_control().get_parent().notification.call_deferred(
		NOTIFICATION_WM_CLOSE_REQUEST
	)


func _zoom_out() -> void:
	var middle: Vector2 = (
		EditorInterface.get_editor_viewport_3d().get_parent().get_global_rect().get_center()
	)
	await _move_mouse(middle)
	for _notch in 16:
		for pressed: bool in [true, false]:
			_send_button(middle, pressed, MOUSE_BUTTON_WHEEL_DOWN)
	# The camera glides to its new place.
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var earlier := Vector3.INF
	while not camera.position.is_equal_approx(earlier):
		earlier = camera.position
		await _frames(2)


func _drag_and_undo() -> void:
	var path: Path3D = _fence.get_parent()
	await _select(path)
	var before := Fixtures.picture_of(_fence)
	var saved := await _save()
	_check(not before.is_empty() and "MultiMesh" not in saved, "the fence is built and not saved")

	# A click selects the point, and its X arrow then drags it.
	var point := path.curve.get_point_position(DRAGGED_POINT)
	var handle := _on_screen(point)
	var along := handle.direction_to(_on_screen(point + Vector3.RIGHT))
	await _move_mouse(handle)
	_send_button(handle, true)
	_send_button(handle, false)
	await _move_mouse(handle + along * ARROW_PIXELS)
	_send_button(handle + along * ARROW_PIXELS, true)
	for pixels: int in [20, 40, 60]:
		await _move_mouse(handle + along * (ARROW_PIXELS + pixels), MOUSE_BUTTON_MASK_LEFT)
	await _settle()
	_check(path.curve.get_point_position(DRAGGED_POINT).x > point.x + 1, "the point moves")
	_check(Fixtures.picture_of(_fence) != before, "the fence follows while the button is down")
	_send_button(handle + along * (ARROW_PIXELS + 60), false)
	var lines := saved.split("\n")
	var changed := Array((await _save()).split("\n")).filter(
		func(line: String) -> bool: return line not in lines
	)
	_check(changed.size() == 1, "the drag changes one line of the scene, not %s" % [changed])

	await _press(KEY_Z, true)
	_check(Fixtures.picture_of(_fence) == before, "undo brings back the fence")
	_check(await _save() == saved, "undo brings back the file")


func _delete_and_undo() -> void:
	var before := Fixtures.picture_of(_fence)
	await _select(_fence)
	await _press(KEY_D, true)
	var copy := EditorInterface.get_selection().get_selected_nodes()[0] as Splinelay3D
	_check(
		copy != _fence and Fixtures.picture_of(copy) == before, "a duplicate has the same pieces"
	)
	_check(copy.get_child_count(true) == 1, "and none of the original's")
	await _press(KEY_Z, true)
	await _select(_fence)
	await _press(KEY_DELETE, false, true)
	_check(not _fence.is_inside_tree(), "the node is deleted")
	await _press(KEY_Z, true)
	_check(Fixtures.picture_of(_fence) == before, "undo brings it back")


func _bake_and_undo() -> void:
	var road: Splinelay3D = _scene.get_node("Route/Road")
	var before := Fixtures.picture_of(road)
	await _select(road)
	for button: Button in EditorInterface.get_inspector().find_children("*", "Button", true, false):
		if button.text == "Bake to Nodes":
			button.pressed.emit()
	await _press(KEY_Z, true)
	await _press(KEY_Z, true, true)
	_check(road.get_generated_nodes().is_empty(), "the live nodes are gone")
	_check(
		Fixtures.picture(_scene.get_node("Route/RoadBaked").get_children()) == before,
		"the baked ones are the same"
	)
	var saved := await _save()
	_check(
		"ArrayMesh" in saved and "CollisionShape3D" in saved and "Pole" not in saved,
		"they are saved"
	)
	await _press(KEY_Z, true)
	_check(
		Fixtures.picture_of(road) == before and not _scene.has_node("Route/RoadBaked"),
		"undo takes the bake back"
	)


func _edit_the_lamp() -> void:
	EditorInterface.open_scene_from_path("res://lamp.tscn")
	await _frames(2)
	EditorInterface.get_edited_scene_root().get_node("Bulb").name = "Lantern"
	EditorInterface.save_scene_as("res://lamp.tscn", false)
	EditorInterface.open_scene_from_path(SCENE)
	await _settle()
	var nodes: Array[Node3D] = _scene.get_node("Route/Road").get_generated_nodes()
	_check(
		nodes.any(func(node: Node) -> bool: return node.has_node("Lantern")),
		"the lamps follow their scene"
	)


func _warning() -> void:
	var layer := _fence.layers[0]
	var before := Fixtures.picture_of(_fence)
	get_undo_redo().create_action("Clear the mesh", UndoRedo.MERGE_DISABLE, _fence)
	get_undo_redo().add_do_property(layer, "mesh", null)
	get_undo_redo().add_undo_property(layer, "mesh", layer.mesh)
	get_undo_redo().commit_action()
	await _settle()
	await get_tree().create_timer(0.6).timeout
	_check("has no mesh" in _dock_tooltips(), "the scene dock shows the warning")
	_check(Fixtures.picture_of(_fence) == before, "the fence stays")
	await _press(KEY_Z, true)
	_check(_fence.get_warnings().is_empty(), "undo ends the warning")
	await _save()


func _inspector() -> void:
	await _select(_fence)
	_check("come before this node's own" in await _hover("preset"), "the node's tooltip shows")
	EditorInterface.edit_resource(_fence.layers[0])
	await _frames(3)
	for section in (
		EditorInterface
		. get_inspector()
		. find_children("*", "EditorInspectorSection", true, false)
		. slice(1, 3)
	):
		section.call("unfold")
	await _frames(3)
	_check("stay upright on slopes" in await _hover("vertical_align"), "the layer's tooltip shows")


func _screenshot() -> void:
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png(OS.get_environment("SCREENSHOT"))


func _dock_tooltips() -> String:
	var text := ""
	for tree: Tree in get_tree().root.find_children("*", "Tree", true, false):
		var item := tree.get_root() if tree.get_parent().is_class("SceneTreeEditor") else null
		while item:
			for button in item.get_button_count(0):
				text += item.get_button_tooltip_text(0, button)
			item = item.get_next_in_tree()
	return text


func _editor_of(property: String) -> EditorProperty:
	for editor: EditorProperty in EditorInterface.get_inspector().find_children(
		"*", "EditorProperty", true, false
	):
		if editor.get_edited_property() == property:
			return editor
	return null


## The text of the tooltip that comes up over a property's name.
func _hover(property: String) -> String:
	Input.warp_mouse(_editor_of(property).global_position + Vector2(20, 10))
	for _try in 50:
		await get_tree().create_timer(0.1).timeout
		for tooltip: Window in get_tree().root.find_children(
			"*", "EditorHelpBitTooltip", true, false
		):
			var labels := tooltip.find_children("*", "RichTextLabel", true, false)
			var text := "".join(
				labels.map(func(label: RichTextLabel) -> String: return label.get_parsed_text())
			)
			if tooltip.visible and property in text:
				return text
	return ""


func _check(holds: bool, what: String) -> void:
	if not holds:
		push_error("Failed: " + what)


func _frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


func _settle() -> void:
	await _frames(2)
	for spline: Splinelay3D in _scene.find_children("*", "Splinelay3D"):
		while spline.is_rebuilding():
			await _frames(1)


func _save() -> String:
	await _settle()
	EditorInterface.save_scene_as(SCENE, false)
	return FileAccess.get_file_as_string(SCENE)


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await _frames(3)


func _on_screen(place: Vector3) -> Vector2:
	var viewport := EditorInterface.get_editor_viewport_3d()
	return (
		viewport.get_parent().get_global_transform()
		* viewport.get_camera_3d().unproject_position(place)
	)


func _move_mouse(to: Vector2, buttons := 0) -> void:
	var properties := {
		position = to, global_position = to, relative = Vector2.ONE, button_mask = buttons
	}
	Input.parse_input_event(Fixtures.with(InputEventMouseMotion.new(), properties))
	await _frames(1)


func _send_button(at: Vector2, pressed: bool, button := MOUSE_BUTTON_LEFT) -> void:
	var properties := {
		position = at, global_position = at, button_index = button, pressed = pressed
	}
	Input.parse_input_event(Fixtures.with(InputEventMouseButton.new(), properties))


func _press(key: Key, control: bool, shift := false) -> void:
	for pressed: bool in [true, false]:
		var properties := {
			keycode = key, ctrl_pressed = control, shift_pressed = shift, pressed = pressed
		}
		Input.parse_input_event(Fixtures.with(InputEventKey.new(), properties))
	await _settle()
