extends "res://tests/support/suite.gd"
## A mistake gives a warning that names it, and the last good result stays.

var _curve := Fixtures.winding()
var _fence := Fixtures.layer({label = "Fence"})
var _lamps := Fixtures.row()
var _spline: Splinelay3D
var _good: PackedStringArray


func _ready() -> void:
	var preset := Fixtures.with(
		SplinelayPreset.new(), {layers = [Fixtures.layer({mode = SplinelayLayer.MODE_CURVE})]}
	)
	_spline = Fixtures.spline(
		self, _curve, {preset = preset, layers = [null, _fence], actor_rows = [_lamps]}
	)
	_good = Fixtures.picture_of(_spline)


func test_bad_settings() -> void:
	for in_background: bool in [false, true]:
		_spline.rebuild_in_background = in_background
		await _check_kept(_fence, "spacing", NAN, 'layers[1] "Fence": spacing')
		await _check_kept(_fence, "spacing", -2, 'layers[1] "Fence": ')
		await _check_kept(_lamps, "step", -1, "actor_rows[0]: ")
		await _check_kept(_fence, "every", 0, 'layers[1] "Fence": every')
		await _check_kept(_fence, "offset", Vector3(0, INF, 0), 'layers[1] "Fence": offset')
		await _check_kept(_spline.preset.layers[0], "mode", 77, "preset.layers[0]: mode")
		await _check_kept(_lamps, "step", INF, "actor_rows[0]: step")
		await _check_kept(_spline, "point_type", 9, "points[0]")


func test_missing_assets() -> void:
	await _check_kept(_fence, "mesh", null, 'layers[1] "Fence" has no mesh')
	await _check_kept(_fence, "mesh", ArrayMesh.new(), "without triangles")
	await _check_kept(_fence, "mesh", PointMesh.new(), "without triangles")
	await _check_kept(_lamps, "scene", null, "actor_rows[0] has no scene")
	await _check_kept(_lamps, "scene", PackedScene.new(), "actor_rows[0] has no scene")
	await _check_kept(_lamps, "scene", Fixtures.scene_of(Control.new()), "not a Node3D")
	await _check_kept(
		_spline, "layers", _spline.layers + [SplinelayLayer.new()], "layers[2] has no mesh"
	)


func test_missing_path_and_points() -> void:
	await _check_kept(_spline, "path", ^"../Nowhere", "no Path3D")
	await _check_kept(_spline.get_parent(), "curve", null, "no curve")
	await _check_kept(
		_spline, "point_settings", [Fixtures.with(SplinelayPoint.new(), {id = 99})], "id 99"
	)
	var lost := Fixtures.stretch({begin_station = SplinelayRange.STATION_POINT, begin_point = 99})
	await _check_kept(_fence, "hidden", [lost], 'layers[1] "Fence": ')


func test_a_bad_point() -> void:
	_curve.set_point_position(1, Vector3(1e30, 0, 0))
	check(not _spline.rebuild(), "the rebuild fails")
	check_warning(_spline, "points[1]")
	check(Fixtures.picture_of(_spline) == _good, "the last good result stays")
	check_equal(_spline.bake(), null, "a bake")


func test_a_scene_that_would_place_itself() -> void:
	var path: Path3D = Fixtures.with(Path3D.new(), {curve = Fixtures.straight(1)})
	var inner: Splinelay3D = Fixtures.with(Splinelay3D.new(), {actor_rows = [_lamps]})
	path.add_child(inner)
	inner.owner = path
	_lamps.scene = Fixtures.scene_of(path)
	_spline.rebuild()
	check_warning(
		(
			_spline
			. get_generated_nodes()
			. filter(func(node: Node) -> bool: return node is Path3D)[0]
			. get_child(0)
		),
		"contains this node"
	)
	_lamps.scene = null


func test_the_librarys_warnings_name_the_layer() -> void:
	_fence.max_pieces = 3
	await settle(_spline)
	check_warning(_spline, 'layers[1] "Fence": ')
	_curve.clear_points()
	await settle(_spline)
	check_equal(
		[_spline.get_warnings().size(), _spline.get_length()],
		[1, 0.0],
		"the warnings and length of no points"
	)


func _check_kept(object: Object, property: String, bad: Variant, words: String) -> void:
	var good: Variant = object.get(property)
	object.set(property, bad)
	await settle(_spline)
	check_warning(_spline, words)
	check(
		Fixtures.picture_of(_spline) == _good,
		"the last good result stays with %s = %s" % [property, bad]
	)
	object.set(property, good)
	await settle(_spline)
	check_equal(
		_spline.get_warnings(), PackedStringArray(), "the warnings once %s is put right" % property
	)
	check(Fixtures.picture_of(_spline) == _good, "the result is as before")
