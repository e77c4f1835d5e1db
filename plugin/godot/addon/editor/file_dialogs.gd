@tool
extends RefCounted
## Asks for a preset file or a scene file, and tells what came of reading or writing it.

const MOST_LINES := 20


## `filters` has a description for each pattern. `use_file` gets the path.
static func ask_for_file(mode: int, filters: Dictionary, use_file: Callable) -> void:
	var dialog := EditorFileDialog.new()
	dialog.name = "SplinelayFile"
	dialog.set("file_mode", mode)
	dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	for pattern: String in filters:
		dialog.add_filter(pattern, filters[pattern])
	dialog.file_selected.connect(use_file, CONNECT_DEFERRED)
	dialog.file_selected.connect(dialog.queue_free.unbind(1), CONNECT_DEFERRED)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.get_base_control().add_child(dialog)
	dialog.popup_file_dialog()


## Shows the outcome's `error`, or else its `warnings` if it has any.
static func tell(outcome: Dictionary) -> void:
	var lines: PackedStringArray = [outcome.error] if outcome.error else outcome.warnings
	if lines.is_empty():
		return
	var dialog := AcceptDialog.new()
	dialog.name = "SplinelayMessage"
	dialog.title = "Nothing Was Changed" if outcome.error else "Done, With Warnings"
	dialog.dialog_text = "\n".join(lines.slice(0, MOST_LINES))
	if lines.size() > MOST_LINES:
		dialog.dialog_text += "\nThe rest are in the Output panel."
		push_warning("\n".join(lines.slice(MOST_LINES)))
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)
