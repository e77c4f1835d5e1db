@tool
extends Node
## Works on the demo as a designer would. A failed check is a Godot error, which fails the run.

const Fixtures := preload("res://tests/support/fixtures.gd")
const SCENE := "res://demo.tscn"

## How many clicks, drags and keys it has sent.
var _actions := 0
var _open_folders: Array[String] = ["res://"]

@onready var _scene := EditorInterface.get_edited_scene_root()
@onready var _fence: Splinelay3D = _scene.get_node_or_null("Paddock/Fence") if _scene else null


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


func _button_in_inspector(title: String) -> Button:
	for button: Button in EditorInterface.get_inspector().find_children("*", "Button", true, false):
		if button.text == title:
			return button
	return null


func _press_in_inspector(title: String) -> void:
	_button_in_inspector(title).pressed.emit()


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
	for spline: Splinelay3D in _scene.find_children("*", "Splinelay3D") if _scene else []:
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


func _move_mouse(to: Vector2, buttons := 0, relative := Vector2.ONE) -> void:
	var properties := {
		position = to,
		global_position = to,
		relative = relative,
		velocity = relative,
		button_mask = buttons
	}
	Input.parse_input_event(Fixtures.with(InputEventMouseMotion.new(), properties))
	await _frames(1)


func _send_button(at: Vector2, pressed: bool, button := MOUSE_BUTTON_LEFT) -> void:
	_actions += int(pressed)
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
	_actions += 1
	for pressed: bool in [true, false]:
		var properties := {
			keycode = key, ctrl_pressed = control, shift_pressed = shift, pressed = pressed
		}
		Input.parse_input_event(Fixtures.with(InputEventKey.new(), properties))
	await _settle()


func _menu_button() -> MenuButton:
	var buttons := get_tree().root.find_children("*", "MenuButton", true, false)
	var is_ours := func(one: MenuButton) -> bool: return one.text == "Splinelay"
	return buttons.filter(is_ours)[0]


func _choose_in_menu(title: String) -> void:
	var button := _menu_button()
	await _click(button.get_global_rect().get_center())
	var menu := button.get_popup()
	# A menu ignores a click that comes right after the one that opened it.
	await get_tree().create_timer(0.45).timeout
	var wanted: int = range(menu.item_count).map(menu.get_item_text).find(title)
	var row := float(menu.size.y) / menu.item_count
	var place := Vector2(menu.position) + Vector2(40, (wanted + 0.5) * row)
	for _try in 5:
		Input.warp_mouse(place)
		await _move_mouse(place)
		if menu.get_focused_item() == wanted:
			await _click(place)
			return
		# The menu's shadow, below its last item, has none.
		var is_above := menu.get_focused_item() in range(wanted)
		place.y += row / 2 if is_above else -row / 2
	_check(false, "the menu has " + title)


## Drags a file from the FileSystem dock. Each folder that must be opened counts as an action.
func _drop_file(file: String, to: Vector2) -> void:
	var folder := file.get_base_dir()
	while folder not in _open_folders:
		_open_folders.append(folder)
		_actions += 1
		folder = folder.get_base_dir()
	EditorInterface.get_file_system_dock().navigate_to_path(file)
	await _frames(3)
	var trees := EditorInterface.get_file_system_dock().find_children("*", "Tree", true, false)
	var tree: Tree = trees.filter(func(one: Tree) -> bool: return one.is_visible_in_tree())[0]
	var row := tree.get_item_area_rect(tree.get_selected())
	var from := tree.global_position + Vector2(0.7 * tree.size.x, row.get_center().y + 2)
	await _move_mouse(from)
	_send_button(from, true)
	for place: Vector2 in [from + Vector2(15, 0), from + Vector2(30, 0), to - Vector2.ONE, to]:
		await _move_mouse(place, MOUSE_BUTTON_MASK_LEFT, Vector2(15, 0))
	Input.warp_mouse(to)
	await _move_mouse(to, MOUSE_BUTTON_MASK_LEFT)
	_send_button(to, false)
	await _settle()


## Each frame is slow in software, so only the first minute's test takes the mouse to the menu.
func _run_from_menu(title: String) -> void:
	var menu := _menu_button().get_popup()
	_menu_button().about_to_popup.emit()
	var index := range(menu.item_count).map(menu.get_item_text).find(title)
	_check(not menu.is_item_disabled(index), title + " is enabled")
	menu.index_pressed.emit(index)
	await _settle()


## Answers the add-on's open file dialog.
func _choose_file(path: String) -> void:
	await _frames(3)
	var dialog: EditorFileDialog = get_tree().root.find_child("SplinelayFile", true, false)
	dialog.hide()
	dialog.file_selected.emit(path)
	await _frames(5)


func _undo() -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(_scene)).undo()
