extends SceneTree
## Lays 2 m panels along 19 m with the installed add-on.


func _initialize() -> void:
	await process_frame
	var path := Path3D.new()
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3.ZERO)
	path.curve.add_point(Vector3(19, 0, 0))
	root.add_child(path)

	var panel := BoxMesh.new()
	panel.size = Vector3(2, 1, 0.2)
	var fence := SplinelayLayer.new()
	fence.mesh = panel
	fence.mode = SplinelayLayer.MODE_LINE
	var spline := Splinelay3D.new()
	spline.layers = [fence]
	path.add_child(spline)

	var panels := 0
	for node: MultiMeshInstance3D in spline.find_children("*", "MultiMeshInstance3D", true, false):
		panels += node.multimesh.instance_count
	print("%d panels" % panels)
	quit()
