@tool
extends EditorPlugin
## Opens and saves each scene that SCENES names, and quits. It runs without the add-on.

var _frames := 0


# Not a coroutine, which the editor would cancel when it reloads the scripts after its first scan.
func _process(_delta: float) -> void:
	_frames = 0 if EditorInterface.get_resource_filesystem().is_scanning() else _frames + 1
	if _frames != 30:
		return
	set_process(false)
	for scene in OS.get_environment("SCENES").split(" "):
		EditorInterface.open_scene_from_path(scene)
		EditorInterface.save_scene_as(scene, false)
	get_tree().quit()
