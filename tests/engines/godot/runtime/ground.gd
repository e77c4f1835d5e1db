extends "res://tests/support/suite.gd"
## Pieces stand on Godot's own bodies.

const TERRAIN := SplinelayLayer.ON_TERRAIN

var _fence := Fixtures.layer({ground_on = TERRAIN})
var _spline: Splinelay3D


func _ready() -> void:
	_spline = Fixtures.spline(self, Fixtures.straight(7.9), {layers = [_fence]})


func test_ground_that_comes_moves_and_goes() -> void:
	for in_background: bool in [false, true]:
		_spline.rebuild_in_background = in_background
		await _check_heights([0, 0, 0, 0], "without ground")
		var ground := Fixtures.slab(Vector3.ZERO)
		add_child(ground)
		ground.position.y = -2
		await _check_heights([-2, -2, -2, -2], "on ground that came later")
		var rock := Fixtures.slab(Vector3(3, 1, 0), 2.2)
		add_child(rock)
		await _check_heights([-2, 1, -2, -2], "on a rock")
		rock.position.x = 5
		SplinelayLevel.of(get_world_3d()).ground_changed(AABB(Vector3(2, 0, -1), Vector3(4, 2, 2)))
		await _check_heights([-2, -2, 1, -2], "after the rock moved")
		rock.free()
		await _check_heights([-2, -2, -2, -2], "without the rock")
		ground.free()
		await _check_heights([-2, -2, -2, -2], "after the ground unloaded")
		_spline.clear()
		_spline.seed += 1
	await _check_heights([0, 0, 0, 0], "once it is forgotten")


func test_ground_that_is_unloaded_holds_an_edit_back() -> void:
	var ground := Fixtures.slab(Vector3(0, -2, 0))
	add_child(ground)
	await _check_heights([-2, -2, -2, -2], "at first")
	remove_child(ground)
	_fence.spacing = 2.5
	await _check_heights([-2, -2, -2, -2], "after an edit")
	check_warning(_spline, "not loaded")
	add_child(ground)
	await _check_heights([-2, -2], "when the ground is back")
	check_equal(_spline.get_warnings(), PackedStringArray(), "the warnings")


func test_ground_later_in_the_same_scene() -> void:
	var heights := PackedFloat32Array()
	heights.resize(400)
	heights.fill(3)
	var map := {map_width = 20, map_depth = 20, map_data = heights}
	var body := StaticBody3D.new()
	body.add_child(
		Fixtures.with(CollisionShape3D.new(), {shape = Fixtures.with(HeightMapShape3D.new(), map)})
	)
	var solid := {use_collision = true, size = Vector3(20, 6, 20)}
	for ground: Node3D in [body, Fixtures.with(CSGBox3D.new(), solid)]:
		_spline.get_parent().free()
		var scene := Node3D.new()
		_spline = Fixtures.spline(scene, Fixtures.straight(7.9), {layers = [_fence]})
		scene.add_child(ground)
		add_child(scene)
		await _check_heights([3, 3, 3, 3], "on a " + ground.get_class())
		ground.free()


func test_only_static_bodies_that_no_spline_made_are_ground() -> void:
	add_child(Fixtures.slab(Vector3(0, -2, 0)))
	add_child(Fixtures.slab(Vector3(0, 5, 0), 20, CharacterBody3D.new()))
	var platform := Fixtures.slab(Vector3.ZERO, 20)
	platform.get_child(0).owner = platform
	var others := {
		layers = [Fixtures.layer({offset = Vector3(0, 2, 0)})],
		actor_rows =
		[Fixtures.row({scene = Fixtures.scene_of(platform), offset = Vector3(0, 4, 0)})]
	}
	Fixtures.spline(self, Fixtures.straight(8), others)
	for _again in 2:
		SplinelayLevel.of(get_world_3d()).ground_changed_everywhere()
		await _check_heights([-2, -2, -2, -2], "under other bodies")


func test_terrain_props_and_masks() -> void:
	for layer: int in [1, 2, 4]:
		add_child(Fixtures.with(Fixtures.slab(Vector3(0, layer, 0)), {collision_layer = layer}))
	await _check_heights([1, 1, 1, 1], "on terrain")
	_fence.ground_on = TERRAIN | SplinelayLayer.ON_PROPS
	await _check_heights([2, 2, 2, 2], "on props")
	_fence.ground_mask = 4
	await _check_heights([4, 4, 4, 4], "with a mask")
	_fence.ground_above = 1
	await _check_heights([0, 0, 0, 0], "under ground that is out of reach")


func test_a_moved_path_leans_on_a_slope() -> void:
	var slope := Fixtures.slab(Vector3(100, 0, 0), 50)
	slope.rotation = Vector3(0.2, 0, 0.3)
	add_child(slope)
	_fence.ground_tilt = SplinelayLayer.TILT_NORMAL
	await settle(_spline)
	_spline.get_parent().transform = Transform3D(Basis(Vector3.UP, 1), Vector3(100, 1, 0))
	await settle(_spline)
	var placed := 0
	for node in _spline.get_generated_nodes():
		for piece in Fixtures.transforms_in(node):
			check(absf((slope.transform.inverse() * piece.origin).y) < 0.001, "it is on the slope")
			check_near(piece.basis.y, slope.basis.y, "its up")
			placed += 1
	check_equal(placed, 4, "the pieces")


func test_actors_draped_pieces_and_lofts() -> void:
	add_child(Fixtures.slab(Vector3(0, -2, 0)))
	_fence.mode = SplinelayLayer.MODE_CURVE
	_fence.ground_drape = true
	_spline.actor_rows = [Fixtures.row({ground_on = TERRAIN, offset = Vector3(0, 1, 0)})]
	await _check_heights([-1, -1], "of actors")
	check_near(
		Fixtures.bounds_of(_spline.get_generated_nodes()).position,
		Vector3(0, -2.5, -0.1),
		"the draped fence"
	)
	_spline.layers = []
	_spline.actor_rows = []
	_spline.lofts = [Fixtures.loft({ground_follow_hollows = true})]
	await settle(_spline)
	check_near(
		Fixtures.bounds_of(_spline.get_generated_nodes()).end, Vector3(7.9, -2, 2), "the loft"
	)


func test_a_spline_stands_on_one_of_a_lower_order() -> void:
	_fence.ground_on = SplinelayLayer.ON_SPLINES
	var road := Fixtures.spline(self, Fixtures.straight(9), {lofts = [Fixtures.loft()], order = -1})
	road.get_parent().position.y = 1.5
	await settle(road)
	await _check_heights([1.5, 1.5, 1.5, 1.5], "on the road")
	road.order = 1
	await settle(road)
	await _check_heights([0, 0, 0, 0], "under a later one")


func test_a_bake_keeps_the_ground() -> void:
	add_child(Fixtures.slab(Vector3(0, -2, 0)))
	await settle(_spline)
	await get_tree().physics_frame
	var baked := _spline.bake()
	check_equal(
		baked.get_child(0).get_node("Mesh").multimesh.get_instance_transform(0).origin.y,
		-2.0,
		"the height"
	)
	baked.free()


func _check_heights(wanted: Array, what: String) -> void:
	await settle(_spline)
	var found := Fixtures.origins_of(_spline)
	check_equal(found.size(), wanted.size(), "the number of pieces " + what)
	for index in found.size():
		check_near(found[index] * Vector3.UP, wanted[index] * Vector3.UP, "the height " + what)
