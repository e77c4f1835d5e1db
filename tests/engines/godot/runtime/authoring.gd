extends "res://tests/support/command_suite.gd"
## Zones, channels, fitting, pieces, links and overrides.

const GATE := "zones.gate = [{ begin = 1000, length = 400 }]"
const WIDTH := "channels.width = [{ at = 500, value = 1 }, { at = 3000, value = 2.5 }]"


func test_fitting() -> void:
	_check_layer({fit = SplinelayLayer.FIT_STRETCH, spacing = 0.3}, 'fit = "stretch"\nspacing = 30')
	_check_layer(
		{fit = SplinelayLayer.FIT_DROP, align = SplinelayLayer.ALIGN_END, length = 1.5},
		'fit = "drop"\nalign = "end"\nlength = 150'
	)
	_check_layer({fit = SplinelayLayer.FIT_CHORD}, 'fit = "chord"')
	_check_layer({step = 3, step_jitter = 0.5}, "step = 300\nstep_jitter = 50")
	_check_layer(
		{
			measure = SplinelayLayer.MEASURE_OFFSET,
			offset = Vector3(0, 0, 2),
			use_point_roll = false
		},
		'measure = "offset"\noffset = [0, 200, 0]\nuse_point_roll = false'
	)


func test_pieces() -> void:
	var pieces := [
		Fixtures.piece({tag = "a", weight = 3, offset = Vector3(0, 1, 2)}),
		Fixtures.piece({tag = "a", scale = Vector3(1, 2, 3), yaw = 10}),
		Fixtures.piece({tag = "ö", mesh = null, length = 1}),
		Fixtures.piece({role = SplinelayPiece.ROLE_FILLER, stretch = Vector2(0.0625, 2)}),
		Fixtures.piece({role = SplinelayPiece.ROLE_FIRST, takes_room = true}),
		Fixtures.piece({role = SplinelayPiece.ROLE_CORNER, facing = SplinelayPiece.FACING_LEAVING}),
	]
	var properties := {
		mesh = null,
		pieces = pieces,
		sequence = "aaö",
		fit = SplinelayLayer.FIT_DROP,
		restart = SplinelayLayer.RESTART_CORNER
	}
	var text := """[[splines.layers]]
	mode = "line"
	sequence = "aaö"
	fit = "drop"
	restart = "corner"
	first = { mesh = "panel", takes_room = true }
	corner = { mesh = "panel", facing = "leaving" }
	pieces = [
		{ mesh = "panel", tag = "a", weight = 3, offset = [0, 200, 100] },
		{ mesh = "panel", tag = "a", scale = [1, 3, 2], rotation = { yaw = 10 } },
		{ tag = "ö", length = 100 },
		{ mesh = "panel", filler = [0.0625, 2] },
	]"""
	_check(_spline({layers = [Fixtures.layer(properties)]}), "", text)


func test_zones() -> void:
	var bends := {label = "bends", turn = SplinelayZone.TURN_LEFT, radius_below = 30, grow = 2}
	var zones := [Fixtures.zone("gate", 10, 4), Fixtures.with(SplinelayZone.new(), bends)]
	var text := GATE + '\nzones.bends = { turn = "left", radius_below = 3000, grow = 200 }'
	var layer := Fixtures.layer({only_zones = ["bends", ""], except_zones = ["gate"]})
	var spline := _spline({zones = zones, layers = [layer]})
	_check(spline, text, LINE_LAYER + 'only = "bends"\nexcept = "gate"')
	check_equal(spline.get_zone_parts()[0], {"zone": "gate", "from": 10.0, "to": 14.0}, "the gate")
	var row := Fixtures.row({except_zones = ["gate"], step_jitter = 1, seed = 5})
	_check(
		_spline({zones = zones, actor_rows = [row]}),
		text,
		ROW + 'step = 500\nexcept = "gate"\nstep_jitter = 100\nseed = 5'
	)


func test_drives() -> void:
	var targets := {
		SplinelayDrive.TARGET_OFFSET_X: '"offset.x", factor = 50, plus = 25',
		SplinelayDrive.TARGET_OFFSET_Y: '"offset.z", factor = 50, plus = 25',
		SplinelayDrive.TARGET_OFFSET_Z: '"offset.y", factor = 50, plus = 25',
		SplinelayDrive.TARGET_SCALE: '"scale", factor = 0.5, plus = 0.25',
		SplinelayDrive.TARGET_SCALE_Y: '"scale.z", factor = 0.5, plus = 0.25',
		SplinelayDrive.TARGET_SCALE_Z: '"scale.y", factor = 0.5, plus = 0.25',
	}
	for target: int in targets:
		var drive := {channel = "width", target = target, factor = 0.5, plus = 0.25}
		var properties := {
			channels = [Fixtures.channel("width", {5: 1, 30: 2.5})],
			layers = [Fixtures.layer({drives = [Fixtures.with(SplinelayDrive.new(), drive)]})]
		}
		var text := 'drives = [{ channel = "width", target = %s }]' % targets[target]
		_check(_spline(properties), WIDTH, LINE_LAYER + text)


func test_links_hang_from_their_sockets() -> void:
	var masts := Fixtures.layer({label = "Masts: a", step = 10})
	var wire := {
		mesh = Fixtures.with(BoxMesh.new(), {size = Vector3(1, 0.002, 0.002)}),
		mode = SplinelayLayer.MODE_CURVE,
		link_between = masts.label,
		link_socket = Vector3(0, 6, 1),
		link_sag = 2,
		tolerance = 0.002,
	}
	var layers := [masts, Fixtures.layer(wire)]
	var spline := Fixtures.spline(self, Fixtures.straight(25), {layers = layers})
	var bounds := Fixtures.bounds_of(spline.get_generated_nodes())
	check_near(bounds.position, Vector3(0, 4, 1), "the wire's least corner", 0.01)
	check_near(bounds.end, Vector3(20, 6, 1), "its greatest", 0.01)
	spline.layers = [layers[1], masts]
	spline.rebuild()
	check_warning(spline, "layers[0]: ")
	masts.max_pieces = 1
	spline.rebuild()
	check_warning(spline, 'layers[1] "Masts: a": ')
	check("\n".join(spline.get_warnings()).count('Masts: a":') == 1, "the label is not doubled")


func test_a_node_changes_its_preset() -> void:
	var style := {
		layers =
		[Fixtures.layer({label = "Fence", spacing = 1, yaw = 20, except_zones = ["gate"]})],
		actor_rows = [Fixtures.row({label = "Lamps"})],
		lofts = [Fixtures.loft({label = "Road"})],
		zones = [Fixtures.zone("gate", 30, 9)],
	}
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), style)
	var change: SplinelayLayerOverride = Fixtures.with(
		SplinelayLayerOverride.new(), {label = "Fence", spacing = 0.0, roll = 5}
	)
	var properties := {
		preset = preset,
		zones = [Fixtures.zone("gate", 10, 4)],
		layer_overrides = [null, change],
		loft_overrides =
		[Fixtures.with(SplinelayLoftOverride.new(), {label = "Road", enabled = false})],
		actor_row_overrides =
		[Fixtures.with(SplinelayActorRowOverride.new(), {label = "Lamps", step = 7})],
	}
	var spline := _spline(properties)
	var text := 'except = "gate"\nrotation = { yaw = %d, roll = %d }\n' + ROW + "step = 700"
	_check(spline, GATE, LINE_LAYER + text % [20, 5])
	check_equal(Fixtures.bounds_of(spline.get_generated_nodes()), AABB(), "the road")
	preset.layers[0].yaw = 30
	change.roll = null
	await settle(spline)
	_check(spline, GATE, LINE_LAYER + text % [30, 0])
	change.label = "Wall"
	await settle(spline)
	check_warning(spline, 'none of the layers has the label "Wall"')
	check_equal(preset.layers[0].spacing, 1.0, "the preset's own spacing")


func test_piece_overrides() -> void:
	var changes := [
		{ordinal = 1, hidden = true},
		{ordinal = 2, offset = Vector3(0.5, 1, 2), yaw = 30, scale = Vector3(1, 2, 3)},
		{ordinal = 3, materials = [Fixtures.paint(Color.RED, "red")]},
	]
	var overrides := changes.map(_override)
	var spline := _spline(
		{layers = [Fixtures.layer({label = "Fence"})], piece_overrides = overrides}
	)
	var text := """overrides = [
		{ layer = 0, ordinal = 1, hidden = true },
		{ layer = 0, ordinal = 2, offset = [50, 200, 100], rotation.yaw = 30, scale = [1, 3, 2] },
		{ layer = 0, ordinal = 3, materials = ["red"] },
	]"""
	_check(spline, text, LINE_LAYER)
	overrides[0].ordinal = 999
	overrides[1].layer = "Wall"
	await settle(spline)
	check_warning(spline, "piece_overrides[0]: ")
	check_warning(spline, 'piece_overrides[1]: no layer has the label "Wall"')


func test_each_mesh_collides_as_itself() -> void:
	var thick: BoxMesh = Fixtures.with(BoxMesh.new(), {size = Vector3(2, 1, 1)})
	var thicker: BoxMesh = Fixtures.with(BoxMesh.new(), {size = Vector3(2, 1, 3)})
	var override := _override({ordinal = 2, mesh = thick})
	var ball: SphereShape3D = Fixtures.with(SphereShape3D.new(), {radius = 0.75})
	var first := Fixtures.piece({role = SplinelayPiece.ROLE_FIRST, collision_shape = ball})
	var fence := Fixtures.layer({label = "Fence", pieces = [first]})
	Fixtures.spline(self, Fixtures.straight(20), {layers = [fence], piece_overrides = [override]})
	for mesh: BoxMesh in [thick, thicker]:
		override.mesh = mesh
		var depths := {0: 0.75, 3: 0.1, 5: mesh.size.z / 2}
		for x: int in depths:
			var hit := await cast_ray(Vector3(x, 0, 5), Vector3(x, 0, -5))
			check_near(hit.position, Vector3(x, 0, depths[x]), "the hit")


func test_picking() -> void:
	var layers := [
		Fixtures.layer({label = "Fence", restart = SplinelayLayer.RESTART_POINT}),
		Fixtures.layer(
			{label = "Fence", mode = SplinelayLayer.MODE_CURVE, offset = Vector3(0, 0, 3)}
		)
	]
	var row := Fixtures.row({label = "Fence", offset = Vector3(0, 0, -3)})
	var spline := Fixtures.spline(
		self, Fixtures.straight(20, 2), {layers = layers, actor_rows = [row]}
	)
	var piece := spline.pick_piece(Vector3(13, 9, 0), Vector3.DOWN)
	check_equal(
		[piece.source, piece.layer, piece.section, piece.ordinal],
		[layers[0], "Fence", 2, 1],
		"the panel"
	)
	check_near(piece.position, Vector3(13, 0.5, 0), "where the ray meets it")
	check_equal(
		spline.find_piece(_override({section = 2, ordinal = 1})).outline,
		piece.outline,
		"its outline"
	)
	piece = spline.pick_piece(Vector3(13, 9, 3), Vector3.DOWN)
	check_equal([piece.source, piece.layer], [layers[1], ""], "a layer whose label is taken")
	piece = spline.pick_piece(Vector3(10, 9, -3), Vector3.DOWN)
	check_equal([piece.source, piece.is_actor_row, piece.ordinal], [row, true, 2], "the actor")
	check_equal(spline.pick_piece(Vector3(13, 9, 9), Vector3.DOWN), {}, "a miss")
	check_equal(spline.pick_piece(Vector3(NAN, 9, 9), Vector3.ZERO), {}, "a bad ray")
	check_equal(spline.find_piece(null), {}, "no override")


func test_mistakes_are_named() -> void:
	var fence := Fixtures.layer({label = "Fence"})
	var spline := _spline({layers = [fence]})
	var lost := Fixtures.zone("gate", 0, 4)
	Fixtures.with(lost.ranges[0], {begin_station = SplinelayRange.STATION_POINT, begin_point = 99})
	var cases := [
		[fence, "sequence", "x", 'layers[0] "Fence": sequence'],
		[fence, "pieces", [SplinelayPiece.new()], '"Fence": pieces[0] has no mesh'],
		[fence, "pieces", [Fixtures.piece({tag = "ab"})], "several characters"],
		[fence, "drives", [Fixtures.with(SplinelayDrive.new(), {channel = "wear"})], '"wear"'],
		[spline, "zones", [SplinelayZone.new()], "zones[0] has no label"],
		[spline, "zones", [null, lost], 'zones[1] "gate": '],
		[spline, "zones", [lost, lost], '"gate"'],
		[spline, "channels", [Fixtures.channel("wear", {0: NAN})], 'channels[0] "wear": '],
		[spline, "lofts", [SplinelayLoft.new()], "lofts[0] needs two points"],
		[spline, "lofts", [Fixtures.loft({u_size = -1})], "lofts[0]: u_size"],
	]
	for case: Array in cases:
		var good: Variant = case[0].get(case[1])
		case[0].set(case[1], case[2])
		await settle(spline)
		check_warning(spline, case[3])
		check(Fixtures.origins_of(spline).size() > 20, "the fence stays")
		case[0].set(case[1], good)
		await settle(spline)
		check_equal(spline.get_warnings(), PackedStringArray(), "the warnings afterwards")


func _spline(properties: Dictionary) -> Splinelay3D:
	return Fixtures.spline(self, Fixtures.winding(), properties)


func _override(properties: Dictionary) -> SplinelayPieceOverride:
	return Fixtures.with(SplinelayPieceOverride.new(), properties.merged({layer = "Fence"}))
