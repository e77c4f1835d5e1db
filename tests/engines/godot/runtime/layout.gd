extends "res://tests/support/command_suite.gd"


func test_layer_placement() -> void:
	_check_layer({}, "")
	_check_layer(
		{spacing = 0.35, offset = Vector3(0.5, 1, 2)}, "spacing = 35\noffset = [50, 200, 100]"
	)
	_check_layer(
		{yaw = 30, pitch = 20, roll = 10}, "rotation = { yaw = 30, pitch = 20, roll = 10 }"
	)
	_check_layer(
		{scale = Vector3(1.5, 2, 3), vertical_align = true},
		"scale = [1.5, 3, 2]\nvertical_align = true"
	)
	_check_layer({scale = Vector3(1, 1, -1)}, "scale = [1, -1, 1]")
	_check_layer({start_padding = 3, end_padding = 7}, "start_padding = 300\nend_padding = 700")
	_check_layer({restart = SplinelayLayer.RESTART_CORNER}, 'restart = "corner"')
	_check_layer({restart = SplinelayLayer.RESTART_POINT, cell_size = 5}, 'restart = "point"')
	_check_layer({max_pieces = 4}, "max_pieces = 4")


func test_mesh_axes() -> void:
	var axes := {
		SplinelayLayer.FORWARD_Y: "z",
		SplinelayLayer.FORWARD_Z: "y",
		SplinelayLayer.FORWARD_NEGATIVE_X: "-x",
		SplinelayLayer.FORWARD_NEGATIVE_Y: "-z",
		SplinelayLayer.FORWARD_NEGATIVE_Z: "-y",
	}
	for axis: int in axes:
		var properties := {
			mesh_forward = axis,
			mesh_pivot = SplinelayLayer.PIVOT_BASE,
			mesh_scale = Vector3(1, 2, 4)
		}
		_check_layer(
			properties, "", 'forward = "%s"\npivot = "base"\nscale = [1, 4, 2]' % axes[axis]
		)


func test_ranges() -> void:
	var cases := {
		"begin = 500, length = 900": {begin_distance = 5, length = 9},
		'begin = "40%", length = "25%"':
		{
			begin_station = SplinelayRange.STATION_PERCENT,
			begin_percent = 40,
			end_kind = SplinelayRange.END_PERCENT,
			length_percent = 25,
		},
		"from = { point = 2, plus = 300 }, to = { end = 800 }":
		{
			begin_station = SplinelayRange.STATION_POINT,
			begin_point = 2,
			begin_distance = 3,
			end_kind = SplinelayRange.END_TO,
			to_station = SplinelayRange.STATION_FROM_END,
			to_distance = 8,
		},
		"from = { near = [1500, 2000, 100] }, length = 600":
		{
			begin_station = SplinelayRange.STATION_NEAR,
			begin_position = Vector3(15, 1, 20),
			length = 6
		},
	}
	for text: String in cases:
		_check_layer({hidden = [null, Fixtures.stretch(cases[text])]}, "hidden = [{ %s }]" % text)


func test_randomness() -> void:
	var random := {
		scale_x = Vector2(0.5, 1),
		scale_y = Vector2(1, 2),
		scale_z = Vector2(2, 3),
		offset_x = Vector2(0, 0.25),
		offset_y = Vector2(0.5, 1),
		offset_z = Vector2(-2, -1),
		yaw = Vector2(-30, 0),
		pitch = Vector2(0, 20),
		roll = Vector2(-5, 5),
		flip_z = true,
	}
	var text := """seed = 7
	random.scale = { x = [0.5, 1], y = [2, 3], z = [1, 2] }
	random.offset = { x = [0, 25], y = [-200, -100], z = [50, 100] }
	random.rotation = { yaw = [-30, 0], pitch = [0, 20], roll = [-5, 5], flip_y = true }"""
	_check_layer({seed = 7, random = Fixtures.with(SplinelayRandom.new(), random)}, text)
	random = {scale_uniform = Vector2(0.5, 2), flip_x = true}
	text = "random = { scale = { uniform = [0.5, 2] }, rotation = { flip_x = true } }"
	_check_layer({random = Fixtures.with(SplinelayRandom.new(), random)}, text)


func test_material_rules() -> void:
	var mud := {
		materials = [Fixtures.paint(Color.BROWN, "mud")],
		ranges = [Fixtures.stretch({length = 15})],
		every = 2
	}
	var snow := {
		slot = "default",
		material = Fixtures.paint(Color.WHITE, "snow"),
		ranges = [Fixtures.stretch({begin_distance = 30, length = 12})],
		every = 2,
	}
	var properties := {
		materials = [Fixtures.paint(Color.RED, "red")],
		every = 3,
		material_ranges = [Fixtures.with(SplinelayMaterialRange.new(), mud)],
		slot_materials = [Fixtures.with(SplinelaySlotMaterial.new(), snow)],
	}
	var text := """materials = ["red"]
	every = 3
	material_ranges = [{ materials = ["mud"], ranges = [{ length = 1500 }], every = 2 }]
	[[splines.layers.slot_materials]]
	slot = "default"
	material = "snow"
	ranges = [{ begin = 3000, length = 1200 }]
	every = 2"""
	_check_layer(properties, text)


func test_actor_rows() -> void:
	var properties := {
		step = 4,
		offset = Vector3(1, 2, 3),
		yaw = 90,
		roll = 5,
		scale = Vector3(1, 2, 3),
		scale_multiplier = 0.5,
		twist = 0.5,
		start_padding = 2,
		hidden = [Fixtures.stretch({begin_distance = 9, length = 8})],
	}
	var text := """step = 400
	offset = [100, 300, 200]
	rotation = { yaw = 90, roll = 5 }
	scale = [1, 3, 2]
	scale_multiplier = 0.5
	twist = 0.5
	start_padding = 200
	hidden = [{ begin = 900, length = 800 }]"""
	_check(
		Fixtures.spline(self, Fixtures.winding(), {actor_rows = [Fixtures.row(properties)]}),
		"",
		ROW + text
	)
	var upright := Fixtures.row({vertical_align = true, restart = SplinelayActorRow.RESTART_POINT})
	text = 'step = 500\nvertical_align = true\nrestart = "point"'
	_check(Fixtures.spline(self, Fixtures.winding(), {actor_rows = [upright]}), "", ROW + text)


func test_spline_settings() -> void:
	var random: SplinelayRandom = Fixtures.with(SplinelayRandom.new(), {yaw = Vector2(0, 90)})
	var curve := Fixtures.winding()
	curve.closed = true
	var properties := {
		layers = [Fixtures.layer({mode = SplinelayLayer.MODE_CURVE, random = random})],
		mode = Splinelay3D.MODE_LINE,
		seed = 3,
		orientation = Splinelay3D.ORIENTATION_TRANSPORT,
		distance = Splinelay3D.DISTANCE_UNREAL,
		distance_scale = Vector3(1, 3, 2),
	}
	var text := """closed = true
	seed = 3
	orientation = "transport"
	distance = "unreal"
	distance_scale = [1, 2, 3]"""
	_check(
		Fixtures.spline(self, curve, properties), text, LINE_LAYER + "random.rotation.yaw = [0, 90]"
	)


func test_shapes_and_point_settings() -> void:
	var shapes := {
		Splinelay3D.POINT_TYPE_CURVE: "curve",
		Splinelay3D.POINT_TYPE_SMOOTH: "smooth",
		Splinelay3D.POINT_TYPE_LINEAR: "linear"
	}
	for shape: int in shapes:
		var wide := Fixtures.with(
			SplinelayPoint.new(), {id = 1, scale = Vector3(1, 2, 3), up = Vector3(0, 2, 1)}
		)
		var gap := Fixtures.with(
			SplinelayPoint.new(), {id = 2, point_type = SplinelayPoint.POINT_TYPE_CONSTANT}
		)
		var properties := {
			layers = [Fixtures.layer()], point_type = shape, point_settings = [gap, wide]
		}
		var type := 'type = "%s"' % shapes[shape]
		var points := [
			type + ", scale = [1, 3, 2], up = [0, 1, 2]", 'type = "constant"', type, type
		]
		_check(Fixtures.spline(self, Fixtures.winding(), properties), "", LINE_LAYER, "", points)


func test_edits_rebuild_by_themselves() -> void:
	var curve := Fixtures.winding()
	var random: SplinelayRandom = Fixtures.with(SplinelayRandom.new(), {yaw = Vector2(0, 90)})
	var fence := Fixtures.layer({restart = SplinelayLayer.RESTART_POINT, random = random})
	var spline := Fixtures.spline(self, curve, {layers = [fence], rebuild_in_background = true})
	var edits: Array[Callable] = [
		curve.set_point_position.bind(1, Vector3(12, 0, -7)),
		curve.add_point.bind(Vector3(22, 3, -9), Vector3(-2, 0, 0), Vector3(2, 0, 0), 2),
		curve.remove_point.bind(0),
		fence.set_spacing.bind(0.5),
		random.set_yaw.bind(Vector2(0, 45)),
	]
	for edit in edits:
		edit.call()
		await settle(spline)
		var text := (
			'restart = "point"\nspacing = %f\nrandom.rotation.yaw = [0, %f]'
			% [100 * fence.spacing, random.yaw.y]
		)
		_check(spline, "", LINE_LAYER + text)
	check_equal(spline.point_ids, PackedInt64Array([2, 5, 3, 4]), "the ids after the edits")
