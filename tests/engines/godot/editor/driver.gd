@tool
extends Node
## Works on the demo as a designer would. A failed check is a Godot error, which fails the run.

const Fixtures := preload("res://tests/support/fixtures.gd")
const SCENE := "res://demo.tscn"

@onready var _scene := EditorInterface.get_edited_scene_root()
@onready var _fence: Splinelay3D = _scene.get_node("Paddock/Fence")


## The first save gives the demo's files their UIDs.
func prepare() -> void:
	await _save()
	await _zoom(MOUSE_BUTTON_WHEEL_DOWN, 16)


func _zoom(wheel: MouseButton, notches: int) -> void:
	var middle: Vector2 = (
		EditorInterface.get_editor_viewport_3d().get_parent().get_global_rect().get_center()
	)
	await _move_mouse(middle)
	for _notch in notches:
		for pressed: bool in [true, false]:
			_send_button(middle, pressed, wheel)
	await _let_the_camera_glide()


func _look_at(place: Vector3) -> void:
	var marker: Node3D = Fixtures.with(Node3D.new(), {position = place})
	_scene.add_child(marker)
	await _select(marker)
	var viewport := EditorInterface.get_editor_viewport_3d().get_parent()
	await _move_mouse(viewport.get_global_rect().get_center())
	await _press(KEY_F, false)
	await _let_the_camera_glide()
	marker.free()


func _let_the_camera_glide() -> void:
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var earlier := Vector3.INF
	while not camera.position.is_equal_approx(earlier):
		earlier = camera.position
		await _frames(2)


func _screenshot(title: String) -> void:
	RenderingServer.force_draw()
	var file := OS.get_environment("SCREENSHOTS").path_join(title + ".png")
	get_viewport().get_texture().get_image().save_png(file)


func _editor_of(property: String) -> EditorProperty:
	for editor: EditorProperty in EditorInterface.get_inspector().find_children(
		"*", "EditorProperty", true, false
	):
		if editor.get_edited_property() == property:
			return editor
	return null


func _press_in_inspector(title: String) -> void:
	for button: Button in EditorInterface.get_inspector().find_children("*", "Button", true, false):
		if button.text == title:
			button.pressed.emit()


func _unfold_to(property: String) -> void:
	var above := _editor_of(property).get_parent()
	while above is not EditorInspector:
		if above.is_class("EditorInspectorSection"):
			above.call("unfold")
		above = above.get_parent()
	await _frames(3)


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


func _click(at: Vector2) -> void:
	await _move_mouse(at)
	_send_button(at, true)
	_send_button(at, false)
	await _settle()


## Leaves the button down.
func _drag(from: Vector2, to: Vector2) -> void:
	await _move_mouse(from)
	_send_button(from, true)
	for share: float in [0.5, 1]:
		await _move_mouse(from.lerp(to, share), MOUSE_BUTTON_MASK_LEFT)
	await _settle()


func _press(key: Key, control: bool, shift := false) -> void:
	for pressed: bool in [true, false]:
		var properties := {
			keycode = key, ctrl_pressed = control, shift_pressed = shift, pressed = pressed
		}
		Input.parse_input_event(Fixtures.with(InputEventKey.new(), properties))
	await _settle()
