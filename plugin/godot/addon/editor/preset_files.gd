@tool
extends EditorInspectorPlugin
## Puts Open File and Save TOML at the top of a SplinelayPreset's inspector.

const NAMES := &"metadata/_splinelay_names"
const EXTRAS := &"metadata/_splinelay_extras"
const MOST_LINES := 20


func _can_handle(object: Object) -> bool:
	return object is SplinelayPreset


func _parse_begin(preset: Object) -> void:
	var row := HBoxContainer.new()
	row.add_child(_button("Open File…", EditorFileDialog.FILE_MODE_OPEN_FILE, _open.bind(preset)))
	row.add_child(_button("Save TOML…", EditorFileDialog.FILE_MODE_SAVE_FILE, _save.bind(preset)))
	add_custom_control(row)


func _button(title: String, mode: int, use_file: Callable) -> Button:
	var button := Button.new()
	button.text = title
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.pressed.connect(_ask_for_file.bind(mode, use_file))
	return button


func _ask_for_file(mode: int, use_file: Callable) -> void:
	var dialog := EditorFileDialog.new()
	dialog.name = "SplinelayPresetFile"
	dialog.set("file_mode", mode)
	dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	dialog.add_filter("*.toml", "Splinelay presets")
	if mode == EditorFileDialog.FILE_MODE_OPEN_FILE:
		dialog.add_filter("*.blk", "Dagor spline classes")
	dialog.file_selected.connect(use_file, CONNECT_DEFERRED)
	dialog.file_selected.connect(dialog.queue_free.unbind(1), CONNECT_DEFERRED)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.get_base_control().add_child(dialog)
	dialog.popup_file_dialog()


func _open(path: String, preset: SplinelayPreset) -> void:
	var opened := SplinelayPreset.new()
	var outcome := opened.open_file(path)
	if not outcome.error:
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Open Preset", UndoRedo.MERGE_DISABLE, preset)
		var properties: Array[StringName] = [NAMES, EXTRAS]
		for property in ClassDB.class_get_property_list("SplinelayPreset", true):
			properties.append(property.name)
		for property in properties:
			history.add_do_property(preset, property, opened.get(property))
			history.add_undo_property(preset, property, preset.get(property))
		history.commit_action()
	_tell(outcome)


func _save(path: String, preset: SplinelayPreset) -> void:
	_tell(preset.save_toml(path))


func _tell(outcome: Dictionary) -> void:
	var lines: PackedStringArray = [outcome.error] if outcome.error else outcome.warnings
	if lines.is_empty():
		return
	var dialog := AcceptDialog.new()
	dialog.name = "SplinelayPresetMessage"
	dialog.title = "Nothing Was Changed" if outcome.error else "Done, With Warnings"
	dialog.dialog_text = "\n".join(lines.slice(0, MOST_LINES))
	if lines.size() > MOST_LINES:
		dialog.dialog_text += "\nThe rest are in the Output panel."
		push_warning("\n".join(lines.slice(MOST_LINES)))
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)
