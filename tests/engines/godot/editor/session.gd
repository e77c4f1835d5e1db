@tool
extends EditorPlugin
## Opens the demo, runs each `test_` method of the scripts beside this one, and quits.
## In a project without the demo, it runs the script that SUITE names.

const Driver := preload("driver.gd")
const SUITES: Array[GDScript] = [
	preload("tools.gd"),
	preload("editing.gd"),
	preload("presets.gd"),
	preload("designing.gd"),
	preload("terrain.gd"),
	preload("junctions.gd"),
	preload("land.gd"),
	preload("scene_files.gd")
]


func _enter_tree() -> void:
	_run.call_deferred()


func _run() -> void:
	await _frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	var own := OS.get_environment("SUITE")
	if own.is_empty():
		EditorInterface.open_scene_from_path(Driver.SCENE)
	EditorInterface.set_main_screen_editor("3D")
	await _frames(5)
	var word := OS.get_environment("WORD")
	for script: GDScript in [load(own)] if own else SUITES:
		var suite: Driver = script.new()
		add_child(suite)
		if script == SUITES[0]:
			await suite.prepare()
		for method in script.get_script_method_list():
			if (
				method.name.begins_with("test_")
				and (word.is_empty() or RegEx.create_from_string(word).search(method.name))
			):
				print("editor: ", method.name)
				await suite.call(method.name)
	if own.is_empty():
		EditorInterface.save_scene_as(Driver.SCENE, false)
	EditorInterface.get_base_control().get_parent().notification.call_deferred(
		NOTIFICATION_WM_CLOSE_REQUEST
	)


func _frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame
