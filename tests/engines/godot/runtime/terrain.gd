extends "res://tests/support/land_suite.gd"
## SplinelayTerrain3D, with and without roads.


func test_a_heightmap_has_its_size_and_range() -> void:
	var image := Image.create_empty(3, 2, false, Image.FORMAT_RGB8)
	image.set_pixel(2, 0, Color.WHITE)
	var texture := ImageTexture.create_from_image(image)
	var properties := {size = Vector2(40, 10), height_range = Vector2(-2, 6), position = Vector3.UP}
	for heightmap: Resource in [image, texture]:
		var terrain := Land.terrain(self, properties.merged({heightmap = heightmap}))
		var bounds := Fixtures.bounds_of(terrain.get_generated_nodes())
		check_equal(bounds, AABB(Vector3(-20, -1, -5), Vector3(40, 8, 10)), "the bounds")
		check_number(terrain.get_height(Vector3(20, 0, -5)), 7, "the white corner")
		check(is_nan(terrain.get_height(Vector3(21, 0, 0))), "there is no height past the edge")
		terrain.cell_size = 1
		await settle_all()
		check_number(terrain.get_height(Vector3(10, 0, 0)), 1, "the middle of a divided cell")
		terrain.free()
	check_equal(image.get_format(), Image.FORMAT_RGB8, "the image's format")


func test_noise_is_shown_once_it_is_drawn() -> void:
	var properties := {width = 65, height = 65, noise = FastNoiseLite.new()}
	var noise: NoiseTexture2D = Fixtures.with(NoiseTexture2D.new(), properties)
	var terrain := Land.terrain(self, {heightmap = noise})
	await noise.changed
	await settle_all()
	var wanted := 50 * noise.get_image().get_pixel(32, 32).r
	check_number(terrain.get_height(Vector3.ZERO), wanted, "the height")
	check_equal(terrain.get_warnings(), PackedStringArray(), "the warnings")


func test_collision_is_what_is_drawn() -> void:
	var rough := func(x: float, z: float) -> float: return sin(x * 7) * cos(z * 5) + x / 20
	var properties := {
		heightmap = Land.image_of(rough, Vector2i(101, 71)),
		height_range = Vector2(0, 1),
		rotation_degrees = Vector3(0, 30, 0),
		scale = Vector3(2, 3, 2)
	}
	# The first has square cells, and the second has not.
	for size: Vector2 in [Vector2(100, 70), Vector2(100, 90)]:
		var terrain := Land.terrain(self, properties.merged({size = size}))
		await settle_all()
		var corners := PackedVector3Array()
		for tile in terrain.get_generated_nodes():
			corners.append_array(Fixtures.corners_in(tile))
		check_equal(corners.size(), 6 * 100 * 70, "the corners of the triangles")
		for first in range(0, corners.size(), 3 * 97):
			var middle := (corners[first] + corners[first + 1] + corners[first + 2]) / 3
			check_number(terrain.get_height(middle), middle.y, "the height")
			check_number(collision_height(terrain, middle.x, middle.z), middle.y, "the ray", 0.03)
		terrain.collision = false
		await settle_all()
		check(is_nan(collision_height(terrain, 1.3, 1.1)), "collision can be turned off")
		terrain.free()


func test_banks_have_their_slopes_in_the_collision() -> void:
	var terrain := Land.terrain(self)
	for height: float in [8, -8]:
		var road := Land.road(self, height)
		await settle_all()
		check_equal(road.get_warnings(), PackedStringArray(), "the warnings")
		check_number(collision_height(terrain, 0.3, 1.9), height - 0.05, "the bed")
		for side: int in [-1, 1]:
			var inner := collision_height(terrain, 0.3, side * 6.2)
			var slope := rad_to_deg(atan((inner - collision_height(terrain, 0.3, side * 12.2)) / 6))
			check_number(slope, 27 if height > 0 else -34, "the slope", 0.2)
		check_number(collision_height(terrain, 0.3, 30.2), 0, "the ground beyond the bank")
		var volumes := road.get_earthworks()
		check((volumes.fill if height > 0 else volumes.cut) > 200 * 8 * 15, "it moves earth")
		check_equal(volumes.cut if height > 0 else volumes.fill, 0.0, "the other volume")
		road.get_parent().free()


func test_taking_a_road_away_restores_the_base() -> void:
	var terrain := Land.hilly_terrain(self)
	var base := Land.picture_of(terrain)
	var pixels: PackedByteArray = terrain.heightmap.get_data()
	var road := Land.road(self, 8)
	road.terrain.paint = [Land.paint("gravel", 8)]
	await settle_all()
	var shaped := Land.picture_of(terrain)
	check(shaped != base, "the road shapes it")
	check(terrain.heightmap.get_data() == pixels, "the heightmap is as it was")
	road.enabled = false
	await settle_all()
	check(Land.picture_of(terrain) == base, "turning it off restores the base")
	road.enabled = true
	await settle_all()
	check(Land.picture_of(terrain) == shaped, "turning it on shapes it alike")
	road.get_parent().free()
	await settle_all()
	check(Land.picture_of(terrain) == base, "deleting it restores the base")


func test_a_drag_replaces_only_some_tiles() -> void:
	var terrain := Land.terrain(self, {size = Vector2(512, 512), cell_size = 1.0})
	var road := Land.road(self, 3, {rebuild_in_background = true})
	var points := range(-200, 201, 50).map(func(x: int) -> Vector3: return Vector3(x, 3, 30))
	var curve := Land.curve_through(points)
	road.get_parent().curve = curve
	await settle_all()
	# One of these banks ends beside a seam, where it changes only the normals of the next tile.
	for z: float in [50, 53.5, 54, 54.5, 55, 70]:
		var before := Land.meshes_of(terrain)
		curve.set_point_position(1, Vector3(-150, 3, z))
		await settle_all()
		var kept := Land.meshes_of(terrain).filter(before.has).size()
		check(kept >= 64 - 6 and kept < 64, "%d of 64 tiles stay" % kept)
		var edited := Land.meshes_of(terrain)
		terrain.rebuild()
		check(Land.meshes_of(terrain) == edited, "no tile was left behind")

	var picture := Land.picture_of(terrain)
	terrain.free()
	terrain = Land.terrain(self, {size = Vector2(512, 512), cell_size = 1.0})
	await settle_all()
	check(Land.picture_of(terrain) == picture, "a fresh terrain is the same")


func test_a_tunnel_is_open_at_its_mouths() -> void:
	var terrain := Land.hilly_terrain(self, {cell_size = 1.0, collision_layer = 4})
	var road := Land.tunnel(self)
	await settle_all()
	var through := [Vector3(-90, 7, 0.3), Vector3(90, 7, 0.3), false, 4]
	check_equal(await callv("cast_ray", through), {}, "what a ray through the tunnel meets")
	check_number(collision_height(terrain, 0.3, 0.2), 20, "the hill above it", 0.05)
	var hole_count := 0
	for x in range(-60, 60):
		var is_open := is_nan(terrain.get_height(Vector3(x + 0.3, 0, 0.2)))
		check_equal(is_nan(collision_height(terrain, x + 0.3, 0.2)), is_open, "the hole at %d" % x)
		hole_count += int(is_open)
	check(hole_count >= 4 and hole_count < 30, "%d cells are open" % hole_count)
	var drawn := func() -> int:
		return Land.meshes_of(terrain).reduce(
			func(sum: int, mesh: ArrayMesh) -> int:
				return sum + mesh.surface_get_array_index_len(0),
			0
		)
	check(drawn.call() < 6 * 256 * 256, "the holes are not drawn")
	road.terrain.hole_zones = []
	await settle_all()
	check(not (await callv("cast_ray", through)).is_empty(), "without holes the hill is in the way")
	check_equal(drawn.call(), 6 * 256 * 256, "the corners that are drawn then")


func test_paint_reaches_the_material() -> void:
	var colors := [Color.RED, Color.BLUE]
	var terrain := Land.terrain(self, {ground_color = Color.GREEN, paint_colors = colors})
	var works := Land.earthworks({paint = [Land.paint("verge", 8), Land.paint("earth", 20)]})
	Land.road(self, 0, {terrain = works})
	add_child(Fixtures.with(DirectionalLight3D.new(), {rotation_degrees = Vector3(-90, 0, 0)}))
	await settle_all()
	check_equal(terrain.get_shown_paints(), PackedStringArray(["earth", "verge"]), "the paints")
	check_color(await color_from_above(Vector3(0, 0, 3)), Color.BLUE, "the verge")
	check_color(await color_from_above(Vector3(0, 0, 8)), Color.RED, "the earth")
	check_color(await color_from_above(Vector3(0, 0, 15)), Color.GREEN, "the ground")

	var shader := Shader.new()
	shader.code = """shader_type spatial; render_mode unshaded; varying vec3 weights;
		void vertex() { weights = vec3(COLOR.xy, CUSTOM0.y); } void fragment() { ALBEDO = weights; }"""
	terrain.material = Fixtures.with(ShaderMaterial.new(), {shader = shader})
	terrain.paint_labels = ["verge", "a", "b", "c", "d", "earth"]
	await settle_all()
	check_color(await color_from_above(Vector3(0, 0, 3)), Color.MAGENTA, "both weights")
	check_color(await color_from_above(Vector3(0, 0, 8)), Color.BLUE, "the sixth weight")
	terrain.material = null
	terrain.paint_colors = [Color(), Color(), Color(), Color(), Color(), Color.RED]
	await settle_all()
	check_color(await color_from_above(Vector3(0, 0, 8)), Color.RED, "the sixth colour")
	terrain.paint_labels = Array("abcdefghi".split())
	await settle_all()
	check_warning(terrain, '"i" and those after it are left out')


func test_a_saved_scene_has_only_the_base_and_reopens_alike() -> void:
	var level := Node3D.new()
	add_child(level)
	# The road comes first in the tree, and must find the terrain all the same.
	var road := Land.road(level, 0, {follow_ground = SplinelayFollowGround.new()})
	var terrain := Land.hilly_terrain(level)
	for node: Node in [road.get_parent(), road, terrain]:
		node.owner = level
	await settle_all()
	var pictures := [Land.picture_of(terrain), Fixtures.picture_of(road)]
	check_equal(ResourceSaver.save(Fixtures.scene_of(level), "user://land.tscn"), OK, "saving")
	var text := FileAccess.get_file_as_string("user://land.tscn")
	check(text.count("[node ") == 4 and "Mesh" not in text and "Shape3D" not in text, "no tiles")

	var scene := ResourceLoader.load("user://land.tscn", "", ResourceLoader.CACHE_MODE_IGNORE)
	level = scene.instantiate()
	add_child(level)
	road = level.get_child(0).get_child(0)
	terrain = level.get_child(1)
	check(Fixtures.picture_of(road) == pictures[1], "the road is the same at once")
	check(terrain.heightmap.get_data() == Land.image_of(Land.hill).get_data(), "the base is saved")
	await settle_all()
	check(Land.picture_of(terrain) == pictures[0], "the terrain is the same")


func test_a_second_terrain_waits_for_the_first_to_leave() -> void:
	var first := Land.terrain(self, {name = "First", position = Vector3(1000, 0, 0)})
	var second := Land.terrain(self)
	Land.road(self, 4)
	var posts := Fixtures.layer({ground_on = SplinelayLayer.ON_TERRAIN})
	var beside := Land.curve_through([Vector3(0.3, 3, 50.2), Vector3(9.3, 3, 50.2)])
	var fence := Fixtures.spline(self, beside, {layers = [posts]})
	await settle_all()
	check_warning(second, 'shape one terrain, and that is "First"')
	check_number(second.get_height(Vector3.ZERO), 0, "the second's height")
	check(Fixtures.origins_of(fence)[0].y < 1, "it is ordinary ground")
	first.free()
	await settle_all()
	check_equal(second.get_warnings(), PackedStringArray(), "the warnings")
	check_number(second.get_height(Vector3.ZERO), 3.95, "its height afterwards")
	second.rotate_x(0.1)
	await settle_all()
	check_warning(second, "tilted")
	check_number(collision_height(second, 0.3, 10.2), -10.2 * tan(0.1), "the tilted base")


func test_bad_settings_keep_the_last_good_terrain() -> void:
	var terrain := Land.hilly_terrain(self)
	var good := Land.picture_of(terrain)
	var mistakes := [
		["size", Vector2(0, 5), "size must be"],
		["size", Vector2(NAN, 5), "size must be"],
		["height_range", Vector2(0, INF), "height_range must be"],
		["cell_size", -1.0, "cell_size must be"],
		["cell_size", 1e-30, "Raise cell_size"],
		["heightmap", Image.new(), "at least 2 × 2"],
		["heightmap", PlaceholderTexture2D.new(), "has no pixels"],
		["heightmap", Curve.new(), "is a Curve"],
		["format", 99, "format 99"],
	]
	for mistake: Array in mistakes:
		var before: Variant = terrain.get(mistake[0])
		terrain.set(mistake[0], mistake[1])
		check(not terrain.rebuild(), "%s is refused" % [mistake])
		check_warning(terrain, mistake[2])
		check(Land.picture_of(terrain) == good, "the terrain stays after %s" % [mistake])
		terrain.set(mistake[0], before)
	terrain.get_generated_nodes()[0].free()
	check(terrain.rebuild() and Land.picture_of(terrain) == good, "a freed tile is made again")


## It leaves a picture to look at, and checks that no ground shows through the road in it.
func test_a_default_road_on_a_hill() -> void:
	var hills := func(x: float, z: float) -> float:
		return 1.6 * Land.hill(x, z + 20) + 2.5 * sin(x / 9) * cos(z / 13)
	var terrain := Land.hilly_terrain(self, {heightmap = Land.image_of(hills), cell_size = 1.0})
	var corners := [Vector2(-115, 40), Vector2(-30, 0), Vector2(30, 25), Vector2(115, -30)]
	var curve := Land.curve_through(
		corners.map(func(at: Vector2) -> Vector3: return Vector3(at.x, 0, at.y))
	)
	var tar := Fixtures.loft({material = Fixtures.paint(Color(0.2, 0.2, 0.22))})
	var style := {
		lofts = [tar],
		point_type = Splinelay3D.POINT_TYPE_CURVE,
		follow_ground = SplinelayFollowGround.new(),
		terrain = SplinelayEarthworks.new()
	}
	var road := Fixtures.spline(self, curve, style)
	await settle_all()
	check_equal(road.get_warnings(), PackedStringArray(), "the warnings")
	for distance in int(road.get_length()):
		for offset: float in [-2, 0, 2]:
			var place := road.sample_transform(distance) * Vector3(0, 0, offset)
			var clearance := place.y - collision_height(terrain, place.x, place.z)
			check(clearance > 0 and clearance < 0.2, "it is %f m up at %s" % [clearance, place])

	var view: SubViewport = Fixtures.with(SubViewport.new(), {size = Vector2i(1200, 700)})
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	var camera := Camera3D.new()
	view.add_child(camera)
	add_child(view)
	add_child(Fixtures.with(DirectionalLight3D.new(), {rotation_degrees = Vector3(-45, -60, 0)}))
	camera.look_at_from_position(Vector3(-10, 60, 75), Vector3(0, 12, 5))
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(OS.get_environment("SCREENSHOTS").path_join("road.png"))
