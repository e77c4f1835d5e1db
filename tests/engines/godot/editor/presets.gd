@tool
extends "driver.gd"
## A preset's Save TOML and Open File buttons.

const FILE := "user://editor.toml"


func test_preset_files() -> void:
	var road: SplinelayPreset = load("res://road.tres")
	EditorInterface.edit_resource(road)
	await _choose("Save TOML…", FILE)
	_check('mesh = "rail"' in FileAccess.get_file_as_string(FILE), "the file is saved")

	var before := road.layers.duplicate()
	FileAccess.open(FILE, FileAccess.WRITE).store_string('format = 1\n[[layers]]\nmesh = "hedge"\n')
	await _choose("Open File…", FILE)
	_check(road.layers.size() == 1 and road.actor_rows.is_empty(), "the file is opened")
	var message: AcceptDialog = get_tree().root.find_child("SplinelayMessage", true, false)
	_check("hedge" in message.dialog_text, "the missing mesh is named")
	_screenshot("presets")
	message.get_ok_button().pressed.emit()
	await _frames(3)
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(road)).undo()
	_check(road.layers == before and road.actor_rows.size() == 1, "one undo takes it back")
	await _settle()


func _choose(title: String, path: String) -> void:
	await _frames(3)
	_press_in_inspector(title)
	await _choose_file(path)
