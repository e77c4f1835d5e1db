extends Node3D
## The snippets of docs/godot.md, with checks between them. It runs in the demo project.

var tree_positions := PackedVector3Array([Vector3(5, 0, 1), Vector3(5, 0, 9)])
var trees: Array[Node3D] = [Node3D.new(), Node3D.new()]


func _ready() -> void:
	var curve := Curve3D.new()
	curve.add_point(Vector3.ZERO)
	curve.add_point(Vector3(20, 0, 0))
	$Path3D.curve = curve
	for tree in trees:
		add_child(tree)

	var spline := await _lay_a_fence()
	_open_a_preset()
	await _thin_a_forest(spline)
	await _make_a_crater(spline)
	await _plan_a_route()
	print("the snippets ran")
	get_tree().quit()


func _lay_a_fence() -> Splinelay3D:
	var fence := SplinelayLayer.new()
	fence.mesh = preload("res://meshes/fence.obj")
	fence.mode = SplinelayLayer.MODE_LINE

	var spline := Splinelay3D.new()
	spline.layers = [fence]
	$Path3D.add_child(spline)  # Built at once.

	fence.spacing = 0.5  # Worked out on another thread.
	await spline.rebuilt

	var panels: MultiMeshInstance3D = find_children("*", "MultiMeshInstance3D", true, false)[0]
	assert(panels.multimesh.instance_count == floori(20 / (fence.mesh.get_aabb().size.x + 0.5)) + 1)
	return spline


func _open_a_preset() -> void:
	var preset := SplinelayPreset.new()
	var outcome := preset.open_file("res://pipe.toml")  # save_toml() answers alike.
	print(outcome.error, outcome.warnings)  # The error is empty on success.

	assert(outcome.error.is_empty() and not preset.layers.is_empty())


func _thin_a_forest(spline: Splinelay3D) -> void:
	var level := SplinelayLevel.of(get_world_3d())
	level.changed.connect(
		func() -> void:
			var cleared := level.are_cleared(tree_positions)  # 1 or 0 for each.
			for i in trees.size():
				trees[i].visible = cleared[i] == 0
	)

	var clearing := SplinelayClearing.new()
	clearing.width = 6
	spline.clearing = clearing
	while trees[0].visible:
		await level.changed
	assert(trees[1].visible)


func _make_a_crater(spline: Splinelay3D) -> void:
	spline.layers[0].ground_on = 1
	await spline.rebuilt
	while spline.is_rebuilding():
		await get_tree().physics_frame
	var crater_bounds := AABB(Vector3(5, -5, -5), Vector3(10, 10, 10))

	SplinelayLevel.of(get_world_3d()).ground_changed(crater_bounds)

	await spline.rebuilt


func _plan_a_route() -> void:
	for end: Vector3 in [Vector3(40, 0, 0), Vector3(0, 0, 40)]:
		var path := Path3D.new()
		path.position.z = 200
		path.curve = Curve3D.new()
		path.curve.add_point(-end)
		path.curve.add_point(end)
		var street := Splinelay3D.new()
		street.layers = [SplinelayLayer.new()]
		street.layers[0].mesh = preload("res://meshes/road.obj")
		street.layers[0].fit = SplinelayLayer.FIT_AUTO
		street.road = SplinelayRoad.new()
		path.add_child(street)
		add_child(path)
	var level := SplinelayLevel.of(get_world_3d())
	await level.roads_changed
	var route: Array[Curve3D] = []

	var lanes := level.get_lanes()  # Ask again after level.roads_changed.
	var lane: Dictionary = lanes.values().pick_random()
	while lane.next and route.size() < 20:
		lane = lanes[Array(lane.next).pick_random()]
		route.append(lane.curve)  # A Curve3D in the world, as for a Path3D at the origin.

	assert(level.get_junctions().size() == 1 and route.size() <= 2)
	assert(lane.road and lane.kind == SplinelayLevel.LANE_KIND_ROAD)
