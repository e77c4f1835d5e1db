extends SceneTree
## Runs each `test_` method of each script in runtime/, on a fresh node in the tree.

const FOLDER := "res://tests/runtime/"
const Suite := preload("res://tests/support/suite.gd")


func _initialize() -> void:
	await process_frame
	var word := "".join(OS.get_cmdline_user_args())
	var ran := 0
	for file in ResourceLoader.list_directory(FOLDER):
		var script: GDScript = load(FOLDER + file)
		for method in script.get_script_method_list():
			var title := "%s: %s" % [file.get_basename(), method.name]
			if (
				method.name.begins_with("test_")
				and (word.is_empty() or RegEx.create_from_string(word).search(title))
			):
				print(title)
				var suite: Suite = script.new()
				root.add_child(suite)
				await suite.call(method.name)
				suite.queue_free()
				await suite.tree_exited
				await process_frame
				ran += 1
	print("%d tests ran" % ran)
	quit(0 if ran > 0 else 1)
