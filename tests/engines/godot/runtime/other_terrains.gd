extends "res://tests/support/land_suite.gd"
## The level's interface for other terrains, and the adapter for Terrain3D on a mock of that add-on.

const Mock := preload("res://tests/support/terrain_3d_mock.gd")
## These leave out the region at (0, 0), which has the positive X and Z.
const LOCATIONS: Array[Vector2i] = [Vector2i(-1, -1), Vector2i(0, -1), Vector2i(-1, 0)]

var _mock: Mock
var _adapter: SplinelayTerrain3DAdapter


func test_a_script_lends_heights_and_gets_tiles() -> void:
	var level := SplinelayLevel.of(get_world_3d())
	var heights := PackedFloat32Array()
	heights.resize(200 * 150)
	heights.fill(1)
	var grid := Transform3D(Basis.from_scale(Vector3(2, 1, 2)), Vector3(-200, -1, -60))
	check_equal(level.lend_terrain(self, grid, 200, heights), "", "the error")
	var tiles := []
	var take := func() -> void: tiles.assign(level.take_dirty_tiles())
	level.terrain_changed.connect(take)
	var works := Land.earthworks({paint = [Land.paint("gravel", 8)]})
	var road := Land.road(self, 2, {terrain = works})
	await settle_all()
	check(Rect2i(64, 0, 64, 64) in tiles and tiles.size() <= 6, "the dirty tiles are %s" % [tiles])
	check_equal(level.take_dirty_tiles(), [], "what is left")
	var column := Rect2i(100, 30, 1, 20)
	var shaped: Dictionary = level.shape_terrain([column], level.get_paint_labels())[0]
	check_number(shaped.heights[0], 2.95, "the bed above the grid's origin")
	check_equal([shaped.heights[19], shaped.holes.count(0)], [1.0, 20], "the base, and no holes")
	check_equal([shaped.weights.gravel[0], shaped.weights.gravel[19]], [255, 0], "the weights")

	tiles.clear()
	check_equal(level.set_base_heights(Rect2i(100, 34, 1, 1), [30]), "", "the error of an edit")
	await settle_all()
	check(Rect2i(64, 0, 64, 64) in tiles, "an edit of the base makes its tile dirty")
	var bank: float = level.shape_terrain([column], [])[0].heights[4]
	check(bank > 3 and bank < 6, "the peak is cut to %f" % bank)
	level.terrain_changed.disconnect(take)
	level.remove_terrain(road)
	check_equal(level.get_terrain_lender(), self, "the lender, after another's removal")
	level.remove_terrain(self)
	await settle_all()
	check_warning(road, "use a heightmap")


func test_bad_arguments_are_told() -> void:
	var level := SplinelayLevel.of(get_world_3d())
	var four := PackedFloat32Array([0, 0, 0, 0])
	check("no terrain" in level.set_base_heights(Rect2i(0, 0, 2, 2), four), "none is lent")
	check("null" in level.lend_terrain(null, Transform3D(), 2, four), "no lender")
	for columns: int in [-1, 0, 1, 3, 4, 1 << 40]:
		check("whole rows" in level.lend_terrain(self, Transform3D(), columns, four), "the columns")
	var tilted := Transform3D().rotated(Vector3.RIGHT, 0.5)
	check("level" in level.lend_terrain(self, tilted, 2, four), "a tilted grid")
	check_equal(level.lend_terrain(self, Transform3D(), 2, four), "", "the error of a good call")
	check("one terrain" in level.lend_terrain(level, Transform3D(), 2, four), "a second lender")
	check(level.set_base_heights(Rect2i(0, 0, 1, 1), four) != "", "too many heights")
	for window: Variant in [Rect2i(1, 1, 2, 2), Rect2i(-1, 0, 1, 1), Rect2i(), "all"]:
		check_equal(level.shape_terrain([window], []), [], "the tiles of %s" % [window])
	level.remove_terrain(self)


func test_terrain_3d_is_shaped_and_restored() -> void:
	_add_mock()
	var base := _mock.picture()
	var road := _road()
	await settle_all()
	check_equal(_adapter.get_warnings(), PackedStringArray(), "the warnings")
	check_number(road.sample_transform(0).origin.y, Land.hill(-100, -20) + 3, "the path", 0.05)
	check_number(_mock.height_at(0, -20), Land.hill(0, -20) + 2.95, "the bed", 0.1)
	for location in LOCATIONS.slice(0, 2):
		var region := _mock.data.get_region(location)
		check(_mock.data.drawn[location] == region.height_map.get_data(), "the renderer has it")
		check(region.modified and not region.edited, "the region will be saved")
	check(_mock.collision.build_count > 0 and _mock.data.highest > 20.5, "collision and bounds")

	var shaped := _mock.picture()
	road.get_parent().position.z = -60
	await settle_all()
	check_number(_mock.height_at(0, -20), Land.hill(0, -20), "the land that the road left", 1e-5)
	road.get_parent().position.z = -20
	await settle_all()
	check(_mock.picture() == shaped, "moving it back gives the same bits")
	_adapter.enabled = false
	await settle_all()
	check(_mock.picture() == base, "turning the adapter off restores the base")
	_adapter.enabled = true
	await settle_all()
	check(_mock.picture() == shaped, "turning it on shapes it alike")
	road.get_parent().free()
	await settle_all()
	check(_mock.picture() == base, "deleting the road restores the base")
	check_equal(_mock.data.get_region(LOCATIONS[0]).get_meta_list(), [], "the metadata then")


func test_terrain_3d_keeps_its_base_through_saving() -> void:
	_add_mock()
	var base := _mock.picture()
	var road := _road()
	await settle_all()
	var shaped := _mock.picture()
	for location in LOCATIONS:
		ResourceSaver.save(_mock.data.get_region(location), _file_of(location))

	_reload_mock()
	await settle_all()
	check(_mock.picture() == shaped, "the road does not climb onto its saved embankment")
	check(not _mock.data.get_region(LOCATIONS[0]).modified, "nothing has to be saved again")
	_mock.free()
	road.get_parent().free()
	_reload_mock()
	await settle_all()
	check(_mock.picture() == base, "a road that went while the terrain was closed leaves no trace")


func test_terrain_3d_is_sculpted_beside_a_road() -> void:
	_add_mock()
	var base := _mock.picture()
	var road := _road()
	await settle_all()
	var shaped := _mock.picture()
	_mock.sculpt(0, -20, 7)
	await settle_all()
	check(_mock.picture() == shaped, "sculpting the bed does nothing")

	var before := _mock.sculpt(-10, -50, 60)
	var after := _mock.copy_regions()
	await settle_all()
	var cut := _mock.picture()
	check(_mock.height_at(-10, -50) < 45, "a new peak is cut to the bank")
	_mock.put_regions(before)
	await settle_all()
	check(_mock.picture() == shaped, "an undo takes the peak back")
	_mock.put_regions(after)
	await settle_all()
	check(_mock.picture() == cut, "a redo brings it again")
	road.get_parent().free()
	await settle_all()
	check_number(_mock.height_at(-10, -50), Land.hill(-10, -50) + 60, "the peak in the base")
	check(_mock.picture().slice(1) == base.slice(1), "the other regions are the base")


func test_terrain_3d_is_left_alone_during_a_stroke() -> void:
	_add_mock()
	_road()
	await settle_all()
	var button := {button_index = MOUSE_BUTTON_LEFT, pressed = true}
	Input.parse_input_event(Fixtures.with(InputEventMouseButton.new(), button))
	Input.flush_buffered_events()
	var region := _mock.data.get_region(LOCATIONS[0])
	region.edited = true
	_mock.sculpt(-10, -50, 60)
	for _frame in 5:
		await get_tree().process_frame
	check(_mock.height_at(-10, -50) > 60 and region.edited, "the brush keeps its work and its mark")
	button.pressed = false
	Input.parse_input_event(Fixtures.with(InputEventMouseButton.new(), button))
	region.edited = false
	await settle_all()
	check(_mock.height_at(-10, -50) < 45, "the peak is cut after the stroke")


func test_terrain_3d_gets_holes_and_paint() -> void:
	_add_mock()
	var base := _mock.picture()
	var plain := _mock.control_at(-80, -20)
	var road := Land.tunnel(self)
	road.get_parent().position.z = -20
	road.terrain.paint = [Land.paint("gravel", 8), Land.paint("unmapped", 30)]
	_adapter.paint_textures = {gravel = 5}
	await settle_all()
	check_equal(_mock.control_at(-80, -20), 31 << 27 | 5 << 22 | 255 << 14, "the painted sample")
	check_equal(_mock.control_at(-80, -30), plain, "one beside it")
	var holes := range(-60, 60, 2).filter(func(x: int) -> bool: return _mock.control_at(x, -20) & 4)
	check(holes.size() >= 2 and holes[0] < 0 and holes[-1] > 0, "both mouths are in %s" % [holes])
	road.get_parent().free()
	await settle_all()
	check(_mock.picture() == base, "the control map is restored")


func test_terrain_3d_gains_a_region() -> void:
	_add_mock()
	var road := _road()
	road.follow_ground = null
	road.get_parent().position = Vector3(0, 25, 20)
	await settle_all()
	check_number(_mock.height_at(-10, 20), 24.95, "the bed up to the missing region")
	_mock.add_region(Vector2i.ZERO, Land.hill)
	await settle_all()
	check_number(_mock.height_at(50, 20), 24.95, "the bed in the new one")


func test_the_adapter_tells_of_mistakes() -> void:
	_adapter = SplinelayTerrain3DAdapter.new()
	add_child(_adapter)
	check("child of a Terrain3D" in _adapter.get_warnings()[0], "a wrong parent")
	_add_mock()
	_adapter.paint_textures = {gravel = 32}
	await settle_all()
	check("from 0 to 31" in _adapter.get_warnings()[0], "a bad texture")
	_adapter.paint_textures = {}
	_mock.add_region(Vector2i(100, 100), Land.hill)
	await settle_all()
	check("more than 8,192" in _adapter.get_warnings()[0], "regions that are far apart")
	_mock.put_regions({})
	await settle_all()
	check("no regions" in _adapter.get_warnings()[0], "an empty terrain")

	_mock.add_region(Vector2i.ZERO, Land.hill)
	var base := _mock.picture()
	var damaged := {Vector2i.ZERO: [PackedInt32Array([9999, 0]), PackedInt32Array()], 3: "x"}
	_mock.data.get_region(Vector2i.ZERO).set_meta("_splinelay_base", damaged)
	await settle_all()
	check(_adapter.get_warnings().is_empty() and _mock.picture() == base, "damaged metadata")


func _add_mock(regions := {}) -> void:
	_mock = Mock.new()
	_mock.put_regions(regions)
	for location: Vector2i in [] if regions else LOCATIONS:
		_mock.add_region(location, Land.hill)
	_adapter = SplinelayTerrain3DAdapter.new()
	_mock.add_child(_adapter)
	add_child(_mock)


func _reload_mock() -> void:
	if is_instance_valid(_mock):
		_mock.free()
	var regions := {}
	for location in LOCATIONS:
		var file := _file_of(location)
		regions[location] = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)
	_add_mock(regions)


func _file_of(location: Vector2i) -> String:
	return "user://region_%d_%d.res" % [location.x, location.y]


## It runs 3 m above the base, at Z = -20.
func _road() -> Splinelay3D:
	var following := Fixtures.with(SplinelayFollowGround.new(), {smooth = 0.0, lift = 3.0})
	var road := Land.road(self, 0, {follow_ground = following})
	road.get_parent().position.z = -20
	return road
