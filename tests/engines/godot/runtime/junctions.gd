extends "res://tests/support/street_suite.gd"
## Roads that meet, and their lanes.

const CROSSROADS := """format = 1
[[splines]]
name = "Along"
point_type = "linear"
road = { kerb_radius = "4m", lanes = { forward = 2 } }
points = [["-40m", 0, "-2m"], ["40m", 0, "2m"]]
lofts = [{ profile = [["-3m", 0], ["3m", 0]] }]
[[splines]]
name = "Across"
point_type = "linear"
road = { left = "-1.5m", right = "2m" }
transform = { position = ["5m", 0, "50cm"] }
points = [["-10m", "-40m", 0], ["10m", "40m", 0]]
lofts = [{ profile = [["-2m", 0], ["2m", 0]] }]
"""
const PRESET := """format = 2
road = { left = -350, right = 325, kerb_radius = 450, material = "tar", lanes = { backward = 0 } }
"""


func test_a_crossroads_is_the_commands() -> void:
	var wide := Streets.strip("asphalt", Color.GRAY, [Vector2(-3, 0), Vector2(3, 0)])
	var along := {lofts = [wide], road = _road({kerb_radius = 4.0, lanes_forward = 2})}
	var edges := {has_left = true, left = -1.5, has_right = true, right = 2.0}
	var across := {lofts = [Fixtures.loft()], road = _road(edges)}
	for style: Dictionary in [along, across]:
		style.point_type = Splinelay3D.POINT_TYPE_LINEAR
	Streets.street(self, "Along", [Vector3(-40, -2, 0), Vector3(40, 2, 0)], along)
	var second := Streets.street(self, "Across", [Vector3(-10, 0, -40), Vector3(10, 0, 40)], across)
	second.get_parent().position = Vector3(5, 0.5, 0)
	await settle_all()
	check_equal(level.get_junctions().size(), 1, "the number of junctions")
	check_against_report(Command.layout_of_text(CROSSROADS), 0.001)


func test_a_junction_looks_and_collides_like_its_roads() -> void:
	var roads := Streets.crossroads(self)
	var asphalt := roads[0].preset.lofts[0]
	asphalt.collision_layer = 4
	asphalt.collision_material = Fixtures.with(PhysicsMaterial.new(), {friction = 0.25})
	await settle_all()
	check_no_warnings(self)
	var body: StaticBody3D = hit_from_above(0.3, 0.2, 4).collider
	check_equal(Streets.surfaces_in(self), [body], "the junction's nodes")
	check_equal(body.physics_material_override, asphalt.collision_material, "its friction")
	check(roads.any(func(road: Splinelay3D) -> bool: return road.get_source(body) == asphalt), "it")
	check_equal(materials_at(4, 0.2), ["asphalt"], "what lies where a pavement would cross")
	check_equal(materials_at(4.4, 4.4), ["asphalt"], "what lies inside the kerb")
	check_equal(materials_at(5.5, -5.5), ["pavement"], "what lies round the corner")
	check_color(await color_from_above(Vector3(0.3, 0, 0.2)), Color.DIM_GRAY, "its colour")

	# Whichever road holds the surface, it must find a material that only the other has.
	for road in roads:
		road.priority = 1
		road.road = _road({material = Fixtures.paint(Color.RED, "own")})
		await settle_all()
		check_equal(materials_at(0.3, 0.2), ["own"], "the material of the first in rank")
		road.priority = 0
		road.road = null


func test_roads_of_bent_meshes_meet() -> void:
	var slab: BoxMesh = Fixtures.with(BoxMesh.new(), {size = Vector3(2, 0.2, 6)})
	slab.material = Fixtures.paint(Color.GRAY, "slab")
	var sight := Node3D.new()
	sight.add_child(Fixtures.with(MeshInstance3D.new(), {name = "LOS-1", mesh = slab}))
	sight.get_child(0).owner = sight
	var bent := {mesh = slab, mode = SplinelayLayer.MODE_CURVE, fit = SplinelayLayer.FIT_AUTO}
	bent.mesh_hulls = Fixtures.scene_of(sight)
	Streets.crossroads(self, {preset = null, layers = [Fixtures.layer(bent)], road = _road({})})
	await settle_all()
	check_equal(materials_at(4, 4), ["slab"], "the material")
	for mask: int in [1, 1 << 15]:
		check_near(hit_from_above(4, 4, mask).position, Vector3(4, 0.1, 4), "a hit in %d" % mask)


func test_pieces_go_round_corners_and_onto_approaches() -> void:
	var post: BoxMesh = Fixtures.with(BoxMesh.new(), {size = Vector3(0.4, 1, 0.4)})
	var posts := Fixtures.layer({mesh = post, spacing = 1.0, offset = Vector3(0, 0, 4)})
	var signs := Fixtures.row({only_zones = ["approach_in"], step = 20.0})
	var road := Streets.crossroads(self, {layers = [posts], actor_rows = [signs]})[0]
	await settle_all()
	check_no_warnings(self)
	check_equal(road.get_zones_at(25), PackedStringArray(["approach", "approach_in"]), "the zones")
	check_equal(Fixtures.origins_of(road, signs).size(), 1, "the number of signs")
	var corner_count := 0
	for spline: Splinelay3D in find_children("*", "Splinelay3D"):
		for place in Fixtures.origins_of(spline, posts):
			var is_on_corner := minf(absf(place.x), absf(place.z)) > 4.5
			corner_count += int(is_on_corner)
			check(minf(absf(place.x), absf(place.z)) > 3, "%s is off the asphalt" % place)
			var piece := spline.pick_piece(place + 5 * Vector3.UP, Vector3.DOWN)
			if is_on_corner or place.length() > 12:
				check_equal(piece.is_empty(), is_on_corner, "whether %s has no key" % place)
	check(corner_count > 0, "there are posts round the corners")


func test_a_junction_goes_with_either_road() -> void:
	var roads := Streets.crossroads(self)
	await settle_all()
	var joined := Streets.picture_of(self)
	var lanes := Streets.lanes_of(level)
	var path: Path3D = roads[1].get_parent()
	var changes := [
		[roads[1], "enabled", false],
		[roads[0], "use_own_road", true],
		[roads[1], "road", _road({join = false})],
		[path, "position", Vector3(0, 5, 0)],
	]
	for change: Array in changes:
		var before: Variant = change[0].get(change[1])
		change[0].set(change[1], change[2])
		await settle_all()
		check(
			not level.get_junctions() and not Streets.surfaces_in(self), "%s parts them" % [change]
		)
		change[0].set(change[1], before)
		await settle_all()
		check(Streets.picture_of(self) == joined, "they meet as before %s" % [change])
	remove_child(path)
	await settle_all()
	check_equal(materials_at(0.3, 4), ["pavement"], "what lies across the mouth of a lost road")
	add_child(path)
	await settle_all()
	check(Streets.picture_of(self) == joined and Streets.lanes_of(level) == lanes, "it comes back")


func test_the_signal_tells_of_whole_lanes() -> void:
	var roads := Streets.crossroads(self, {rebuild_in_background = true})
	await settle_all()
	var heard := []
	level.roads_changed.connect(func() -> void: heard.append(Streets.lanes_of(level)))
	Fixtures.spline(self, Fixtures.straight(9), {layers = [Fixtures.layer()]})
	await settle_all()
	check_equal(heard.size(), 0, "how often it tells of a fence")
	roads[1].get_parent().position.x = 10
	await settle_all()
	check_near(level.get_junctions().values()[0].position, Vector3(10, 0, 0), "the junction")
	check(heard == [Streets.lanes_of(level)], "it tells once, when both roads are done")


func test_traffic_keeps_to_the_side_that_is_set() -> void:
	var style := {preset = Streets.preset()}
	Streets.street(self, "Along", [Vector3.ZERO, Vector3(40, 0, 0)], style)
	await settle_all()
	check_number(_side_of_forward_lane(level), 1.5, "the side at first")
	level.traffic = SplinelayLevel.TRAFFIC_LEFT
	await level.roads_changed
	check_number(_side_of_forward_lane(level), -1.5, "the side that the level was given")
	level.traffic = SplinelayLevel.TRAFFIC_RIGHT

	ProjectSettings.set_setting("splinelay/roads/traffic", SplinelayLevel.TRAFFIC_LEFT)
	var other := _other_world()
	Streets.street(other, "Along", [Vector3.ZERO, Vector3(40, 0, 0)], style)
	ProjectSettings.set_setting("splinelay/roads/traffic", SplinelayLevel.TRAFFIC_RIGHT)
	check_number(
		_side_of_forward_lane(SplinelayLevel.of(other.find_world_3d())), -1.5, "a new one's"
	)


func test_junctions_shape_the_terrain() -> void:
	var terrain := Land.terrain(self, {cell_size = 1.0, size = Vector2(128, 128)})
	var steep := Land.earthworks({fill_slope = 80.0})
	for road in Streets.crossroads(self, {terrain = steep, road = _road({kerb_radius = 20.0})}):
		road.get_parent().position.y = 3
	await settle_all()
	check_number(terrain.get_height(Vector3(8.5, 0, 8.5)), 2.95, "the ground under its corner")
	check_number(terrain.get_height(Vector3(30, 0, 8.5)), 0, "the ground as far from one road")


func test_the_bakes_of_its_roads_hold_a_junction() -> void:
	var roads := Streets.crossroads(self, {layers = [Fixtures.layer({offset = Vector3(0, 0, 4)})]})
	Streets.junction_node(self, {material = Fixtures.paint(Color.RED, "cobbles")})
	await settle_all()
	var live := Streets.picture_of(self)
	var nodes := []
	for road in roads:
		add_child(road.bake())
		nodes.append_array(get_child(-1).get_children())
	for road in roads:
		road.enabled = false
	await settle_all()
	check(Fixtures.picture(nodes) == live, "the baked nodes are the same")
	check_equal(materials_at(0.3, 0.2), ["cobbles"], "what a ray meets")


func test_any_edits_give_what_a_fresh_build_gives() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 21
	var town := _town()
	var fresh_world := _other_world()
	var counts := {}
	for step in 40:
		for road: Splinelay3D in town.find_children("*", "Splinelay3D"):
			road.enabled = true
		for _edit in dice.randi_range(1, 3):
			_edit_at_random(town, dice)
			await get_tree().process_frame
		await settle_all()
		var fresh := town.duplicate()
		fresh_world.add_child(fresh)
		await settle_all()
		check(Streets.picture_of(town) == Streets.picture_of(fresh), "equal after step %d" % step)
		counts[level.get_junctions().size()] = true
		fresh.free()
	check(counts.size() > 2, "junctions come and go")


func test_a_reloaded_scene_has_the_same_junctions_and_ids() -> void:
	var town := _town()
	await settle_all()
	var before := [Streets.picture_of(town), Streets.lanes_of(level), level.get_junctions().keys()]
	check_equal(before[2].size(), 3, "the number of junctions")
	ResourceSaver.save(Fixtures.scene_of(town), "user://town.tscn")
	await settle_all()
	town = (
		ResourceLoader.load("user://town.tscn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	)
	# A game has the scene at another path than the editor does.
	town.name = "Elsewhere"
	town.get_node("Along").name = "Renamed"
	add_child(town)
	await level.roads_changed
	check_no_warnings(town)
	check(Streets.picture_of(town) == before[0], "the nodes are the same")
	check(Streets.lanes_of(level) == before[1], "the lanes are the same")
	check_equal(level.get_junctions().keys(), before[2], "the junctions' ids")


func test_a_copy_in_the_same_world_has_ids_of_its_own() -> void:
	var town := _town()
	await settle_all()
	var before := Streets.picture_of(town)
	var lane_count := level.get_lanes().size()
	var copy: Node3D = town.duplicate()
	copy.position.x = 200
	add_child(copy)
	await settle_all()
	check_no_warnings(self)
	check(Streets.picture_of(town) == before, "the original is as it was")
	check_equal(level.get_lanes().size(), 2 * lane_count, "the number of ids")
	var start: Vector3 = copy.get_node("Branch/Road").sample_transform(0).origin
	check_near(start, Vector3(0, 0, 25), "the start that is attached within the copy")


func test_a_presets_road_is_opened_and_saved() -> void:
	FileAccess.open("user://road.toml", FileAccess.WRITE).store_string(PRESET)
	var preset := SplinelayPreset.new()
	for round_name: String in ["first", "second"]:
		check_equal(preset.open_file("user://road.toml").error, "", "the error of opening")
		var road := preset.road
		check_equal(
			[road.left, road.right, road.kerb_radius, road.lanes_forward, road.lanes_backward],
			[-3.5, 3.25, 4.5, 1, 0],
			"the numbers of the %s round" % round_name
		)
		check_equal(road.material.resource_name, "tar", "the material")
		check_equal(preset.save_toml("user://road.toml").error, "", "the error of saving")


func test_mistakes_are_told() -> void:
	var roads := Streets.crossroads(self)
	await settle_all()
	var good := Streets.picture_of(self)
	roads[0].road = _road({has_left = true, left = 1.0, has_right = true, right = 1.0})
	await settle_all()
	check_warning(roads[0], "road.")
	check(Streets.picture_of(self) == good, "the last good result stays")
	roads[0].road = null
	roads[1].get_parent().rotate_y(PI / 2)
	position = Vector3(1, 20, 300)
	await settle_all()
	var warnings := roads[0].get_warnings() + roads[1].get_warnings()
	check("on top of" in "".join(warnings), "doubled roads are told of in %s" % warnings)
	check("(1.0, 20.0, 300.0) m" in "".join(warnings), "the place is in Godot's axes")
	check('/Road"' in "".join(warnings), "the other is named by its path in %s" % warnings)


func _road(properties: Dictionary) -> SplinelayRoad:
	return Fixtures.with(SplinelayRoad.new(), properties)


func _other_world() -> SubViewport:
	var viewport: SubViewport = Fixtures.with(SubViewport.new(), {own_world_3d = true})
	add_child(viewport)
	return viewport


## The Z of the lane that runs along +X.
func _side_of_forward_lane(of_level: SplinelayLevel) -> float:
	for lane: Dictionary in of_level.get_lanes().values():
		if lane.curve.get_point_position(0).x < 1:
			return lane.curve.get_point_position(0).z
	return NAN


## A crossroads with a junction node, and a street from an attached end that crosses one more.
func _town() -> Node3D:
	var town: Node3D = Fixtures.with(Node3D.new(), {name = "Town"})
	add_child(town)
	var random := Fixtures.with(SplinelayRandom.new(), {yaw = Vector2(0, 90)})
	var posts := Fixtures.layer({spacing = 2.0, offset = Vector3(0, 0, 4), random = random})
	var style := {preset = Streets.preset(), layers = [posts]}
	Streets.crossroads(town, style)
	Streets.street(town, "Skew", [Vector3(-30, 0, 0), Vector3(-45, 1, 35)], style)
	var branch := Streets.street(town, "Branch", [Vector3.ZERO, Vector3(50, 0, 45)], style)
	branch.start_on = "../../Across/Road"
	branch.start_on_distance = 65
	Streets.junction_node(
		town,
		{has_kerb_radius = true, kerb_radius = 3.0, material = Fixtures.paint(Color.RED, "red")}
	)
	return town


func _edit_at_random(town: Node3D, dice: RandomNumberGenerator) -> void:
	var path: Path3D = town.get_child(dice.randi() % 4)
	var road: Splinelay3D = path.get_child(0)
	var junction: SplinelayJunction3D = town.get_child(4)
	var shift := Vector3(dice.randf_range(-9, 9), dice.randf_range(-1, 1), dice.randf_range(-9, 9))
	road.rebuild_in_background = dice.randi() % 2 == 0
	match dice.randi() % 8:
		0, 1:
			var point := dice.randi() % 2
			path.curve.set_point_position(point, path.curve.get_point_position(point) + shift)
		2:
			path.position = shift
		3:
			road.enabled = false
		4:
			road.road = _road({kerb_radius = dice.randf_range(1, 9)})
		5:
			road.priority = dice.randi() % 3
		6:
			junction.position = shift
			junction.enabled = dice.randi() % 3 > 0
		7:
			var place := path.get_index()
			town.remove_child(path)
			town.add_child(path)
			town.move_child(path, place)
