@tool
extends "driver.gd"
## Import Scene and Export Scene in the menu.

const FILE := "user://in the editor.toml"
const EXPORTED := "user://from the editor.toml"
const POSTS := """format = 2
meshes.post = { file = "post.glb", node = "Post" }
[[splines]]
name = "posts"
points = [[0, "90m", 0], ["8m", "90m", 0]]
layers = [{ mesh = "post", mode = "line", step = "3m" }]
"""


func test_a_scene_file_is_imported_exported_and_undone() -> void:
	var children := _scene.get_children()
	await _import("format = 2\n[[splines]]\npoints = 7\n")
	_check(":3" in await _message(), "the line of a mistake is named")
	_check(_scene.get_children() == children, "a bad file changes nothing")

	Fixtures.write_glb("user://post.glb", "Post", Vector3.ZERO)
	await _import(POSTS)
	_check("post.glb is not among" in await _message(), "a file outside the project is named")
	var posts: Splinelay3D = _scene.get_node("InTheEditor/posts/posts")
	_check(Fixtures.origins_of(posts).size() == 3, "its mesh is laid %s" % posts.get_warnings())
	_check('name="posts"' in await _save(), "the import is saved")

	await _run_from_menu("Export Scene…")
	await _choose_file(EXPORTED)
	var text := FileAccess.get_file_as_string(EXPORTED)
	_check('file = "post.glb"' in text and "fence.obj" in text, "all is exported in " + text)
	await _press(KEY_Z, true)
	_check(_scene.get_children() == children, "one undo takes the import back")
	await _press(KEY_Z, true, true)
	_check(posts.is_inside_tree() and posts.owner == _scene, "redo brings it back")
	await _press(KEY_Z, true)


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
