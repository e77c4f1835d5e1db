@tool
extends "driver.gd"
## Import Scene and Export Scene in the menu.

const FILE := "user://in the editor.toml"
const EXPORTED := "user://from the editor.toml"
const POSTS := """format = 2
meshes.post = { file = "post.glb", node = "Post" }
[[splines]]
name = "posts"
points = [[0, "90m", 0], ["9m", "90m", 0]]
layers = [{ mesh = "post", mode = "line", step = "3m" }]
"""


func test_a_scene_file_is_imported_exported_and_undone() -> void:
	var saved := await _save()
	await _import("format = 2\n[[splines]]\npoints = 7\n")
	_check(":3" in await _message(), "the line of a mistake is named")
	_check(await _save() == saved, "a bad file changes nothing")

	Fixtures.write_glb("user://post.glb", "Post", Vector3.ZERO)
	await _import(POSTS)
	_check("post.glb is not among" in await _message(), "a file outside the project is named")
	var posts: Splinelay3D = _scene.get_node("InTheEditor/posts/posts")
	_check(Fixtures.origins_of(posts).size() == 3, "its mesh is laid")
	_check('name="posts"' in await _save(), "the import is saved")

	await _run_from_menu("Export Scene…")
	await _choose_file(EXPORTED)
	var text := FileAccess.get_file_as_string(EXPORTED)
	_check('file = "post.glb"' in text and "fence.obj" in text, "all is exported in " + text)
	_undo()
	_check(await _save() == saved, "one undo takes the import back")
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(_scene)).redo()
	_check('name="posts"' in await _save(), "redo brings it back")
	_undo()
	await _settle()


func _import(text: String) -> void:
	FileAccess.open(FILE, FileAccess.WRITE).store_string(text)
	await _run_from_menu("Import Scene…")
	await _choose_file(FILE)
	await _settle()


## Gives the text of the open message, and closes it.
func _message() -> String:
	var message: AcceptDialog = get_tree().root.find_child("SplinelayMessage", true, false)
	var text := message.dialog_text
	message.get_ok_button().pressed.emit()
	await _frames(3)
	return text
