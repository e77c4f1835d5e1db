extends SceneTree
## Prints the warnings and the collision of the splines in the scenes that SCENES names.


func _initialize() -> void:
	await process_frame
	for file in OS.get_environment("SCENES").split(" "):
		root.add_child(load(file).instantiate())
	for spline: Splinelay3D in root.find_children("*", "Splinelay3D", true, false):
		while spline.is_rebuilding():
			await process_frame
		var shapes := []
		for body: StaticBody3D in spline.find_children("*", "StaticBody3D", true, false):
			for piece in body.get_shape_owners():
				var shape := body.shape_owner_get_shape(piece, 0)
				var corners: Variant = shape.get("data" if "data" in shape else "points")
				shapes.append(hash([body.shape_owner_get_transform(piece), corners]))
		shapes.sort()
		print(
			"%s has %d shapes: %d " % [spline.name, shapes.size(), hash(shapes)],
			spline.get_warnings()
		)
	print("The ground is a ", root.get_node("Demo/Ground").mesh.get_class())
	quit()
