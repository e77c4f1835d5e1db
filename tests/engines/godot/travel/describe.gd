extends SceneTree
## Prints all that the add-on's nodes hold in the scenes that SCENES names.


func _initialize() -> void:
	for file in OS.get_environment("SCENES").split(" "):
		var scene: Node = load(file).instantiate()
		for type: String in ["SplinelayPatches3D", "SplinelayJunction3D"]:
			for node in scene.find_children("*", type):
				print(file, " ", scene.get_path_to(node), _describe(node))
		for node in scene.find_children("*", "Splinelay3D"):
			print(file, " ", scene.get_path_to(node), _describe(node))
			for connection: Dictionary in node.rebuilt.get_connections():
				var handler: Callable = connection.callable
				print("calls ", handler.get_method(), handler.get_bound_arguments())
		scene.free()
	quit()


func _describe(value: Variant) -> String:
	if value is Array:
		return str(value.map(_describe))
	if value is not Object or not value:
		return str(value)
	if not value.get_class().begins_with("Splinelay"):
		return value.get_class()
	var text := ""
	for property: Dictionary in value.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			text += "\n%s = %s" % [property.name, _describe(value.get(property.name))]
	return text
