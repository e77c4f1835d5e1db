extends "res://tests/support/suite.gd"

const FILE := "res://saved.tscn"

var _level := Node3D.new()
var _curve := Fixtures.winding()
var _spline: Splinelay3D


func _ready() -> void:
	add_child(_level)
	var random := Fixtures.with(SplinelayRandom.new(), {yaw = Vector2(0, 90)})
	var fence := Fixtures.layer(
		{label = 'Zaun "ö" <&>', restart = SplinelayLayer.RESTART_POINT, random = random}
	)
	fence.materials = [Fixtures.paint(Color.RED, "red")]
	var road := Fixtures.layer(
		{mesh = load("res://meshes/road.obj"), mode = SplinelayLayer.MODE_CURVE}
	)
	var lamps := Fixtures.row({scene = load("res://lamp.tscn")})
	_spline = Fixtures.spline(_level, _curve, {layers = [fence, road], actor_rows = [lamps]})
	_spline.get_parent().owner = _level
	_spline.owner = _level


func test_a_reloaded_scene_is_the_same() -> void:
	# The draws now depend on ids that the points' order alone would not give.
	_curve.remove_point(0)
	await settle(_spline)
	_curve.add_point(Vector3(20, 0, 15), Vector3.ZERO, Vector3.ZERO, 1)
	await settle(_spline)
	_save(_level)
	var loaded: Splinelay3D = _load().get_child(0).get_child(0)
	check_equal(loaded.point_ids, PackedInt64Array([2, 5, 3, 4]), "the ids")
	check_equal(loaded.layers[0].label, _spline.layers[0].label, "the label")
	check(Fixtures.picture_of(loaded) == Fixtures.picture_of(_spline), "the result is the same")


func test_one_drag_is_one_line() -> void:
	var before := _save(_level)
	check_equal(before.count("[node "), 3, "the saved nodes")
	_curve.set_point_position(2, Vector3(25, 0, -20))
	await settle(_spline)
	var lines := before.split("\n")
	var changed := Array(_save(_level).split("\n")).filter(
		func(line: String) -> bool: return line not in lines
	)
	check_equal(changed.size(), 1, "the changed lines of %s" % [changed])


func test_a_bake_is_the_same_and_needs_no_add_on() -> void:
	var baked := _spline.bake()
	var text := _save(baked)
	baked.free()
	check('type="Splinelay' not in text, "it holds none of our classes")
	check_equal(text.count("Pole"), 0, "the nodes copied out of the actors' scene")
	var loaded := _load()
	check(Fixtures.picture(loaded.get_children()) == Fixtures.picture_of(_spline), "it is the same")
	var place := _spline.sample_transform(5).origin + Vector3(0, 0, 2)
	_spline.free()
	check(
		loaded.is_ancestor_of((await cast_ray(place + Vector3.UP, place + Vector3.DOWN)).collider),
		"it collides"
	)


func test_zones_and_overrides_find_their_pieces_after_a_reload() -> void:
	var preset: SplinelayPreset = Fixtures.with(
		SplinelayPreset.new(), {layers = [_spline.layers[0]]}
	)
	var fence := preset.layers[0]
	ResourceSaver.save(preset, "user://preset.tres")
	_spline.layers = []
	_spline.preset = ResourceLoader.load(
		"user://preset.tres", "", ResourceLoader.CACHE_MODE_REPLACE
	)
	_spline.zones = [Fixtures.zone("gate", 5, 4)]
	var change := {label = fence.label, except_zones = ["gate"], spacing = 0.0}
	_spline.layer_overrides = [Fixtures.with(SplinelayLayerOverride.new(), change)]
	_spline.rebuild()
	var place := Fixtures.origins_of(_spline, _spline.preset.layers[0])[5]
	var piece := _spline.pick_piece(place + 0.9 * Vector3.UP, Vector3.DOWN)
	var override: SplinelayPieceOverride = Fixtures.with(
		SplinelayPieceOverride.new(), {offset = Vector3(0, 30, 0)}
	)
	for property: String in ["layer", "is_actor_row", "section", "role", "ordinal"]:
		override.set(property, piece[property])
	_spline.piece_overrides = [override]
	_spline.rebuild()
	_save(_level)
	var loaded: Splinelay3D = _load().get_child(0).get_child(0)
	check_equal(loaded.get_warnings(), PackedStringArray(), "the warnings")
	check(Fixtures.picture_of(loaded) == Fixtures.picture_of(_spline), "the result is the same")
	var is_lifted := func(origin: Vector3) -> bool: return origin.y > 20
	check_equal(Fixtures.origins_of(loaded).filter(is_lifted).size(), 1, "the lifted pieces")


func test_a_resource_and_its_spare_agree() -> void:
	_spline.clearing = Fixtures.with(SplinelayClearing.new(), {width = 3.0})
	var text := _save(_level)
	check_equal(text.count('type="SplinelayClearing"'), 1, "the saved clearings")
	check("\n_clearing = [SubResource(" in text and "_preset" not in text, "only it has a spare")
	text = RegEx.create_from_string("\nclearing = .*").sub(text, "\nclearing = null")
	FileAccess.open(FILE, FileAccess.WRITE).store_string(text)
	check_equal(_load().get_child(0).get_child(0).clearing, null, "a clearing cleared by hand")


func test_the_demo_runs_without_warnings() -> void:
	var demo: Node = load("res://demo.tscn").instantiate()
	add_child(demo)
	await RenderingServer.frame_post_draw
	await get_tree().process_frame
	var splines := demo.find_children("*", "Splinelay3D")
	check_equal(splines.size(), 5, "the demo's splines")
	for spline: Splinelay3D in splines:
		check(
			spline.get_warnings().is_empty() and not spline.get_generated_nodes().is_empty(),
			spline.name + " is laid"
		)


func _save(node: Node) -> String:
	var scene := PackedScene.new()
	scene.pack(node)
	check_equal(ResourceSaver.save(scene, FILE), OK, "the result of saving")
	return FileAccess.get_file_as_string(FILE)


func _load() -> Node:
	var node: Node = ResourceLoader.load(FILE, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	add_child(node)
	return node
