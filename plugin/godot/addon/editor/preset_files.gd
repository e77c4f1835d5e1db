@tool
extends EditorInspectorPlugin
## Puts Open File and Save TOML at the top of a SplinelayPreset's inspector.

const FileDialogs := preload("file_dialogs.gd")

const NAMES := &"metadata/_splinelay_names"
const EXTRAS := &"metadata/_splinelay_extras"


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
	var filters := {"*.toml": "Splinelay presets"}
	if mode == EditorFileDialog.FILE_MODE_OPEN_FILE:
		filters["*.blk"] = "Dagor spline classes"
	FileDialogs.ask_for_file(mode, filters, use_file)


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
	FileDialogs.tell(outcome)


func _save(path: String, preset: SplinelayPreset) -> void:
	FileDialogs.tell(preset.save_toml(path))
