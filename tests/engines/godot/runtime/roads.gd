extends "res://tests/support/land_suite.gd"
## Paths that follow the ground, their steps, and what they lay by their height.


func test_the_path_follows_the_base_and_its_changes() -> void:
	var road := Land.road(self, 0, {follow_ground = _following({smooth = 0.0, lift = 2.0})})
	var terrain := Land.hilly_terrain(self)
	await settle_all()
	check_equal(road.get_warnings(), PackedStringArray(), "the warnings")
	var middle := road.get_closest_distance(Vector3(0, 22, 0))
	check_near(road.sample_transform(middle).origin, Vector3(0, 22, 0), "the top", 0.1)
	check(road.get_length() > 203, "the length is that over the hill")
	check_number(road.get_point_distance(2), road.get_length(), "the last point's distance")
	check_number(Fixtures.bounds_of(road.get_generated_nodes()).end.y, 22, "the loft's top", 0.1)

	# If it read its own embankment, it would climb with each rebuild.
	var first := Fixtures.picture_of(road)
	SplinelayLevel.of(get_world_3d()).ground_changed_everywhere()
	await settle_all()
	check(Fixtures.picture_of(road) == first, "it does not stand on its own embankment")
	terrain.position.y = 5
	await settle_all()
	check_number(_top_of(road), 27, "the top over a raised terrain", 0.1)
	terrain.heightmap.fill(Color.BLACK)
	terrain.rebuild()
	await settle_all()
	check_number(_top_of(road), 7, "the top over an edited image")


func test_rays_pass_through_the_shaped_collision() -> void:
	var terrain := Land.terrain(self, {collision_layer = 3})
	Land.road(self, 4)
	var fences: Array[Splinelay3D] = []
	for surface: int in [SplinelayLayer.ON_TERRAIN, SplinelayLayer.ON_PROPS]:
		var above := Land.curve_through([Vector3(0, 6, 1), Vector3(9, 6, 1)])
		fences.append(
			Fixtures.spline(self, above, {layers = [Fixtures.layer({ground_on = surface})]})
		)
	await settle_all()
	check_number(collision_height(terrain, 1.3, 1.2), 3.95, "the collision")
	var heights := fences.map(
		func(fence: Splinelay3D) -> float: return Fixtures.origins_of(fence)[0].y
	)
	check_number(heights[1] - heights[0], 6 - 3.95, "a piece on the bed, under one on no prop")


func test_ground_without_a_heightmap_is_followed_but_not_shaped() -> void:
	var road := Land.road(self, 0, {follow_ground = _following({})})
	add_child(Fixtures.slab(Vector3(0, 3, 0), 300))
	await settle_all()
	check_number(_top_of(road), 3, "the height")
	check_warning(road, "cannot be shaped")
	Land.terrain(self, {size = Vector2(100, 100)})
	await settle_all()
	check_warning(road, "leaves the heightmap from 0.0 m")


func test_the_grade_holds_and_pins_stay() -> void:
	Land.hilly_terrain(self)
	var pin := Fixtures.with(SplinelayPoint.new(), {id = 1, pinned = true})
	var following := _following({has_max_slope = true, max_slope = 4.0})
	var road := Land.road(self, 9, {follow_ground = following, point_settings = [pin]})
	await settle_all()
	check_number(road.sample_transform(0).origin.y, 9, "the pinned height")
	var steepest := 0.0
	for distance in int(road.get_length()):
		steepest = maxf(steepest, absf(road.sample_transform(distance).basis.x.y))
	check_number(rad_to_deg(asin(steepest)), 4, "the steepest grade", 0.05)
	road.point_settings = [pin, Fixtures.with(SplinelayPoint.new(), {id = 2, pinned = true})]
	road.get_parent().curve.set_point_position(1, Vector3(100, 60, 0))
	await settle_all()
	check_warning(road, "max_slope")
	road.follow_ground = null
	road.terrain.cut_slope = 0
	await settle_all()
	check_warning(road, "cut_slope")


func test_a_node_inherits_or_replaces_its_presets_land() -> void:
	var terrain := Land.terrain(self)
	var works := Land.earthworks({except_zones = ["bridge"], hole_zones = ["tunnel"]})
	var shared := {follow_ground = _following({lift = 2.0}), terrain = works}
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), shared)
	var road := Land.road(self, 9, {preset = preset, terrain = null})
	var check_heights := func(path: float, ground: float, what: String) -> void:
		await settle_all()
		check_number(_top_of(road), path, "the path " + what)
		check_number(terrain.get_height(Vector3.ZERO), ground, "the ground " + what)
	await check_heights.call(2, 1.95, "by the preset")
	check_equal(road.get_warnings(), PackedStringArray(), "the warnings of the preset's zones")
	works.sink = 0.5
	await check_heights.call(2, 1.5, "after an edit of the preset")
	road.follow_ground = _following({lift = 3.0})
	await check_heights.call(3, 2.5, "with the node's own lift")
	road.follow_ground = null
	road.use_own_follow_ground = true
	await check_heights.call(9, 8.5, "as drawn")
	road.use_own_terrain = true
	await check_heights.call(9, 0, "without earthworks")


func test_a_preset_rounds_corners_and_a_point_has_its_own_radius() -> void:
	var step: SplinelayRoundStep = Fixtures.with(SplinelayRoundStep.new(), {radius = 10.0})
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), {shape_steps = [step]})
	var curve := Land.curve_through([Vector3.ZERO, Vector3(50, 0, 0), Vector3(50, 0, 50)])
	var road := Fixtures.spline(self, curve, {preset = preset, lofts = [Fixtures.loft()]})
	var check_radius := func(radius: float) -> void:
		check_number(road.get_length(), 100 - radius * (2 - PI / 2), "the length")
		check_number(1 / road.sample_curvature(road.get_length() / 2).x, radius, "the radius", 0.1)
	check_radius.call(10)
	var own := {id = 2, has_radius = true, radius = 20.0, pinned = true}
	road.point_settings = [Fixtures.with(SplinelayPoint.new(), own)]
	await settle_all()
	check_radius.call(20)
	road.shape_steps = [Fixtures.with(SplinelayTiltStep.new(), {roll = 0.0})]
	check(road.apply_steps(), "the node's steps are applied")
	await settle_all()
	check_equal(road.get_parent().curve.point_count, 3, "the points, without the preset's steps")
	check(
		road.point_settings.any(func(point: SplinelayPoint) -> bool: return point.pinned), "a pin"
	)
	check_radius.call(20)

	road.point_settings = []
	step.radius = 80
	await settle_all()
	check_warning(road, "preset.shape_steps[0]")
	preset.shape_steps = [null, SplinelayEllipseStep.new()]
	await settle_all()
	check_warning(road, "preset.shape_steps[1]: kind: expected a modifier")


func test_steep_banks_are_zones() -> void:
	Land.terrain(self)
	var wall := Fixtures.layer({only_zones = ["steep_left"]})
	var style := {layers = [wall], zones = [Fixtures.zone("gate", 2, 2)]}
	var road := Land.road(self, 8, style)
	await settle_all()
	check_equal(road.get_zones_at(100), PackedStringArray(), "the zones of a whole bank")
	road.terrain.reach = 3
	await settle_all()
	var steep := ["steep_left", "steep_right"]
	check_equal(road.get_zones_at(100), PackedStringArray(steep), "those of a short one")
	var labels := road.get_zone_parts().map(func(part: Dictionary) -> String: return part.zone)
	check_equal(labels, ["gate"] + steep, "the parts")
	check(Fixtures.origins_of(road, wall).size() > 90, "a wall is laid")
	check_equal(road.get_warnings(), PackedStringArray(), "the warnings")


func test_piers_reach_the_ground_under_a_bridge() -> void:
	var valley := func(x: float, _z: float) -> float: return -Land.hill(x, 0)
	var terrain := Land.hilly_terrain(self, {heightmap = Land.image_of(valley)})
	var high := {label = "bridge", has_above_ground = true, above_ground = 10.0}
	var settings := {
		mesh = Fixtures.with(BoxMesh.new(), {size = Vector3(1, 4, 1), subdivide_height = 3}),
		spacing = 19.0,
		only_zones = ["bridge"],
		ground_on = SplinelayLayer.ON_TERRAIN,
		ground_stretch = true
	}
	var piers := Fixtures.layer(settings)
	var style := {
		layers = [piers],
		zones = [Fixtures.with(SplinelayZone.new(), high)],
		terrain = Land.earthworks({except_zones = ["bridge"]})
	}
	var road := Land.road(self, 0, style)
	await settle_all()
	check_number(road.get_zone_parts()[0].from, 100 - 60 * sqrt(log(2)), "the bridge's start", 0.5)
	check_number(terrain.get_height(Vector3.ZERO), -20, "the ground under it")
	var places := Fixtures.origins_of(road, piers).filter(
		func(place: Vector3) -> bool: return absf(place.x) < 35
	)
	check(places.size() >= 3, "there are piers")
	# The second kind cannot be instances, because its ends keep their size.
	for kept: float in [0, 1]:
		piers.ground_keep_top = kept
		await settle_all()
		check_equal(Fixtures.origins_of(road, piers).is_empty(), kept > 0, "whether they are baked")
		for place: Vector3 in places:
			var foot := Vector3(place.x, terrain.get_height(place) + 0.3, 0)
			var hit := await cast_ray(foot + Vector3.BACK * 3, foot)
			check(hit and road.get_source(hit.collider) == piers, "a pier reaches %s" % foot)
	check_equal(road.get_warnings(), PackedStringArray(), "the warnings")


func test_a_drag_keeps_the_collision_of_the_road_beyond_it() -> void:
	var curve := Fixtures.straight(1000, 10)
	var loft := Fixtures.loft({collider = SplinelayLoft.COLLIDER_HULLS})
	var road := Fixtures.spline(self, curve, {lofts = [loft]})
	var shape_at := func(x: float) -> Shape3D:
		var hit := await cast_ray(Vector3(x, 5, 0.3), Vector3(x, -5, 0.3))
		return hit.collider.shape_owner_get_shape(hit.collider.shape_find_owner(hit.shape), 0)
	var before := [await shape_at.call(50.5), await shape_at.call(950.5)]
	curve.set_point_position(1, Vector3(100, 4, 0))
	await settle_all()
	check(await shape_at.call(50.5) != before[0], "the shapes at the point are new")
	check(await shape_at.call(950.5) == before[1], "those whose UVs alone have moved stay")


func _following(properties: Dictionary) -> SplinelayFollowGround:
	return Fixtures.with(SplinelayFollowGround.new(), properties)


func _top_of(road: Splinelay3D) -> float:
	return road.sample_transform(road.get_length() / 2).origin.y
