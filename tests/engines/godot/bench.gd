extends SceneTree
## Each figure is the wall time of a change and of the rest of its frame, with a physics step.
## The camera looks away from the road, so that software rasterising does not drown the rest.

const Fixtures := preload("res://tests/support/fixtures.gd")
const POINTS := 201
const POINT_SPACING := 50.0

var _spline: Splinelay3D
var _curve := Curve3D.new()


func _initialize() -> void:
	# One physics step in every frame, with no waiting for it.
	Engine.physics_ticks_per_second = 100000
	Engine.max_physics_steps_per_frame = 1
	_build_road()
	await process_frame
	var idle := await _median_ms(51, func(_round: int) -> void: pass)
	var full := await _median_ms(9, _rebuild_all)
	var edit := await _median_ms(51, _move_point)

	var pieces := 0
	for node in _spline.get_generated_nodes():
		pieces += Fixtures.transforms_in(node).size()
	var nodes := _spline.get_generated_nodes().size()
	print("%.0f m, %d points, %d cells, chunks and actors" % [_spline.get_length(), POINTS, nodes])
	print("%d rigid pieces and actors, besides the bent road and rail" % pieces)
	print("an idle frame       %8.2f ms" % idle)
	print("rebuild all nodes   %8.2f ms" % full)
	print("move one point      %8.2f ms, 1/%.0f of that" % [edit, full / edit])
	quit()


func _build_road() -> void:
	for index in POINTS:
		_curve.add_point(
			Vector3(POINT_SPACING * index, 2 * sin(0.31 * index), 10 * sin(0.7 * index))
		)
	var road := Fixtures.layer(
		{mesh = load("res://meshes/road.obj"), mode = SplinelayLayer.MODE_CURVE}
	)
	var rail := Fixtures.layer(
		{mesh = load("res://meshes/rail.obj"), mode = SplinelayLayer.MODE_CURVE}
	)
	rail.offset.z = 4
	var fence: Mesh = load("res://meshes/fence.obj")
	var left := Fixtures.layer({mesh = fence, offset = Vector3(0, 0, -6)})
	var right := Fixtures.layer({mesh = fence, offset = Vector3(0, 0, 6)})
	var lamps := Fixtures.row({scene = load("res://lamp.tscn"), step = 25.0})
	for settings: Resource in [road, rail, left, right, lamps]:
		settings.set("restart", SplinelayLayer.RESTART_POINT)
	_spline = Fixtures.spline(
		root,
		_curve,
		{
			point_type = Splinelay3D.POINT_TYPE_CURVE,
			layers = [road, rail, left, right],
			actor_rows = [lamps]
		}
	)
	var camera := Camera3D.new()
	camera.position = Vector3(0, 0, -100)
	root.add_child(camera)


func _rebuild_all(_round: int) -> void:
	_spline.clear()
	_spline.rebuild()


func _move_point(round_number: int) -> void:
	var nudge := Vector3(0, 0, 3 if round_number % 2 == 0 else -3)
	_curve.set_point_position(100, _curve.get_point_position(100) + nudge)


func _median_ms(rounds: int, change: Callable) -> float:
	var times: Array[float] = []
	for round_number in rounds:
		await process_frame
		var start := Time.get_ticks_usec()
		change.call(round_number)
		await process_frame
		times.append((Time.get_ticks_usec() - start) / 1000.0)
		assert(not _spline.is_rebuilding())
	times.sort()
	return times[rounds >> 1]
