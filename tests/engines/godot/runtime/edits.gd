extends "res://tests/support/suite.gd"
## What an edit touches, and what it leaves alone.

const CURVE := SplinelayLayer.MODE_CURVE
const AT_POINTS := SplinelayLayer.RESTART_POINT


func test_any_edits_give_what_a_fresh_build_gives() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 4
	var curve := Fixtures.winding()
	var random: SplinelayRandom = Fixtures.with(SplinelayRandom.new(), {scale_z = Vector2(0.5, 2)})
	var layers := [
		Fixtures.layer({cell_size = 15, random = random}), Fixtures.layer({mode = CURVE})
	]
	var properties := {
		lofts = [Fixtures.loft()],
		layers = layers,
		actor_rows = [Fixtures.row()],
		zones = [Fixtures.zone("gap", 10, 5)]
	}
	var spline := Fixtures.spline(self, curve, properties)
	add_child(Fixtures.slab(Vector3(0, -1, 0)))
	for step in 80:
		spline.rebuild_in_background = dice.randi() % 2 == 0
		for _edit in dice.randi_range(1, 3):
			_edit_at_random(spline, curve, dice)
			await get_tree().process_frame
		await settle(spline)
		var fresh := spline.duplicate() as Splinelay3D
		spline.add_sibling(fresh)
		check(
			Fixtures.picture_of(spline) == Fixtures.picture_of(fresh),
			"they are equal after step %d" % step
		)
		fresh.free()


func test_moving_a_point_changes_only_the_spans_around_it() -> void:
	var curve := Fixtures.straight(10000, 1000)
	var layer := Fixtures.layer({mode = CURVE, restart = AT_POINTS})
	var spline := Fixtures.spline(
		self, curve, {layers = [layer], point_type = Splinelay3D.POINT_TYPE_CURVE}
	)
	var nodes := spline.get_generated_nodes()
	var written := {}
	for node in nodes:
		Fixtures.visual_of(node).mesh.changed.connect(func() -> void: written[node] = true)
	spline.rebuild()
	check_equal(written.size(), 0, "the chunks written without an edit")
	curve.set_point_position(500, Vector3(5000, 0, 2))
	await settle(spline)
	check_equal(written.size(), 4, "the chunks written")
	check(spline.get_generated_nodes() == nodes, "the nodes are the same ones")


func test_an_edit_to_one_layer_leaves_the_others_alone() -> void:
	var first := Fixtures.layer()
	var second := Fixtures.layer({mode = CURVE})
	var spline := Fixtures.spline(
		self, Fixtures.winding(), {layers = [first, second], actor_rows = [Fixtures.row()]}
	)
	var others := spline.get_generated_nodes().filter(
		func(node: Node) -> bool: return spline.get_source(node) != first
	)
	var writes := []
	for node: Node3D in others:
		if spline.get_source(node) == second:
			Fixtures.visual_of(node).mesh.changed.connect(writes.append.bind(node))
	first.spacing = 1
	await settle(spline)
	spline.layers = [second]
	await settle(spline)
	check(spline.get_generated_nodes() == others and writes.is_empty(), "the others are untouched")


func test_an_edited_mesh_is_laid_again() -> void:
	var layer := Fixtures.layer()
	var splines := [0, 1].map(
		func(_index: int) -> Node:
			return Fixtures.spline(self, Fixtures.straight(19), {layers = [layer]})
	)
	layer.mesh.size.x = 4
	splines[0].rebuild()
	await settle(splines[1])
	for spline: Splinelay3D in splines:
		check_equal(
			Fixtures.transforms_in(spline.get_generated_nodes()[0]).size(),
			5,
			"the number of pieces"
		)


func test_a_preset_serves_many_splines() -> void:
	var preset: SplinelayPreset = Fixtures.with(
		SplinelayPreset.new(), {layers = [Fixtures.layer()]}
	)
	var plain := Fixtures.spline(self, Fixtures.straight(9), {preset = preset})
	var twice := Fixtures.spline(
		self, Fixtures.straight(9), {preset = preset, layers = preset.layers}
	)
	check_equal(twice.get_generated_nodes().size(), 2, "the nodes of a layer that is used twice")
	preset.mode = SplinelayPreset.MODE_CURVE
	await settle(plain)
	check(
		Fixtures.visual_of(plain.get_generated_nodes()[0]) is MeshInstance3D,
		"the preset's mode applies"
	)
	preset.layers[0].enabled = false
	await settle(twice)
	check_equal(
		plain.get_generated_nodes().size() + twice.get_generated_nodes().size(), 0, "the nodes left"
	)


func test_the_users_nodes_stay_and_ours_are_never_doubled() -> void:
	var curve := Fixtures.straight(19)
	var spline := Fixtures.spline(
		self, curve, {layers = [Fixtures.layer()], actor_rows = [Fixtures.row()]}
	)
	var before := Fixtures.picture_of(spline)
	var own := MultiMeshInstance3D.new()
	spline.add_child(own)
	var nodes := spline.get_generated_nodes()
	nodes[0].free()
	nodes[1].reparent(self)
	Fixtures.visual_of(nodes[-1]).free()
	check(spline.rebuild() and Fixtures.picture_of(spline) == before, "what was lost is made again")
	check_equal(spline.get_children(), [own], "the children")

	var copy := spline.get_parent().duplicate()
	add_child(copy)
	check_equal(_count(copy), _count(spline.get_parent()), "the nodes in a duplicate")
	remove_child(copy)
	add_child(copy)
	check(
		Fixtures.picture_of(copy.get_child(0)) == before,
		"the duplicate is the same after leaving the tree"
	)
	spline.enabled = false
	await settle(spline)
	check_equal(spline.get_generated_nodes().size(), 0, "the nodes when disabled")
	check(own.get_parent() == spline and nodes[1].get_parent() == self, "the others stay")


func test_it_works_outside_the_tree_and_while_paused() -> void:
	var path: Path3D = Fixtures.with(Path3D.new(), {curve = Fixtures.straight(9)})
	var spline: Splinelay3D = Fixtures.with(Splinelay3D.new(), {actor_rows = [Fixtures.row()]})
	path.add_child(spline)
	check(
		spline.rebuild() and spline.get_generated_nodes().size() == 2, "it builds outside the tree"
	)
	add_child(path)
	get_tree().paused = true
	spline.actor_rows[0].step = 2
	await spline.rebuilt
	get_tree().paused = false
	check_equal(spline.get_generated_nodes().size(), 5, "the number of actors")


func test_a_spline_may_be_freed_during_a_rebuild() -> void:
	for _round in 10:
		var curve := Fixtures.straight(2000, 20)
		var layer := Fixtures.layer({mode = CURVE, collision = SplinelayLayer.COLLISION_NONE})
		var spline := Fixtures.spline(self, curve, {layers = [layer], rebuild_in_background = true})
		layer.twist = 50
		await get_tree().process_frame
		spline.get_parent().free()
		check_equal(layer.changed.get_connections(), [], "the layer's listeners")


func test_scripts_may_ask_for_a_rebuild_during_one() -> void:
	var spline := Fixtures.spline(self, Fixtures.straight(9), {actor_rows = [Fixtures.row()]})
	var results := []
	spline.get_generated_nodes()[0].get_parent().child_entered_tree.connect(
		func(_node: Node) -> void: results.append(spline.rebuild())
	)
	spline.actor_rows[0].step = 4
	await settle(spline)
	check_equal(
		[results, spline.get_generated_nodes().size()], [[false], 3], "the answers and the actors"
	)


func _count(node: Node) -> int:
	return node.get_children(true).reduce(
		func(sum: int, child: Node) -> int: return sum + _count(child), 1
	)


func _edit_at_random(spline: Splinelay3D, curve: Curve3D, dice: RandomNumberGenerator) -> void:
	var point := dice.randi() % curve.point_count
	var place := Vector3(
		dice.randf_range(-30, 30), dice.randf_range(0, 5), dice.randf_range(-30, 30)
	)
	var layer: SplinelayLayer = spline.layers[dice.randi() % 2]
	var edits: Array[Callable] = [
		curve.set_point_position.bind(point, place),
		curve.add_point.bind(place, Vector3.ZERO, Vector3.ZERO, point),
		(
			curve.remove_point.bind(point)
			if curve.point_count > 3
			else curve.set_point_tilt.bind(point, dice.randf())
		),
		curve.set_closed.bind(not curve.closed),
		layer.set_spacing.bind(dice.randf_range(-0.5, 3)),
		layer.set_mode.bind(1 - layer.mode),
		layer.set_restart.bind(dice.randi() % 3),
		layer.set_collision.bind(dice.randi() % 4),
		layer.set_scale.bind(layer.scale * Vector3(1, 1, -1)),
		layer.set_materials.bind([Fixtures.paint(Color.RED, str(dice.randi()))]),
		layer.set_every.bind(dice.randi_range(1, 3)),
		layer.set_hidden.bind(
			[Fixtures.stretch({begin_distance = 40 * dice.randf(), length = 10})]
		),
		layer.set_mesh.bind(Fixtures.panel()),
		layer.set_fit.bind(dice.randi() % 3),
		layer.set_ground_on.bind(SplinelayLayer.ON_TERRAIN - layer.ground_on),
		layer.set_except_zones.bind([] if layer.except_zones else ["gap"]),
		layer.set_pieces.bind([Fixtures.piece({role = dice.randi() % 4})]),
		spline.zones[0].ranges[0].set_begin_distance.bind(40 * dice.randf()),
		spline.lofts[0].set_except_zones.bind([] if spline.lofts[0].except_zones else ["gap"]),
		spline.set_layers.bind([spline.layers[1], spline.layers[0]]),
		spline.actor_rows[0].set_step.bind(dice.randf_range(5, 20)),
	]
	edits[dice.randi() % edits.size()].call()
