@tool
extends "driver.gd"
## A terrain and a road in the editor.

const Land := preload("res://tests/support/land.gd")
const PLACE := Vector3(1000, 0, 0)


func test_a_road_shapes_a_terrain() -> void:
	var saved := await _save()
	var terrain := Land.hilly_terrain(_scene, {position = PLACE})
	var base := Land.picture_of(terrain)
	var following := Fixtures.with(SplinelayFollowGround.new(), {lift = 3.0})
	var road := Land.road(_scene, 0, {follow_ground = following, rebuild_in_background = true})
	var path: Path3D = road.get_parent()
	path.position = PLACE
	for node: Node in [terrain, path, road]:
		node.owner = _scene
	await _select(road)
	await _look_at(PLACE + Vector3(0, 20, 0))
	await _select(road)
	await _settle()
	var shaped := Land.picture_of(terrain)
	_check(terrain.get_height(PLACE) > 22, "the road heaps up the hill")
	_check("Tile_" not in await _save(), "the tiles are not saved")
	await _select(terrain)
	_check(_editor_of("heightmap") != null, "the inspector has the heightmap")
	_screenshot("terrain")

	var meshes := Land.meshes_of(terrain)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Rename", UndoRedo.MERGE_DISABLE, terrain)
	history.add_do_property(terrain, "name", "Land")
	history.commit_action()
	await _settle_land()
	_check(Land.meshes_of(terrain) == meshes, "an action that moves nothing replaces no tile")

	await _select(path)
	await _press(KEY_DELETE, false, true)
	await _settle_land()
	_check(Land.picture_of(terrain) == base, "deleting the road restores the land")
	await _press(KEY_Z, true)
	await _settle_land()
	_check(Land.picture_of(terrain) == shaped, "undo shapes it again")
	await _select(_scene)
	history.clear_history()
	path.free()
	terrain.free()
	_check(await _save() == saved, "the demo is as it was")


func test_a_terrain_opens_a_heightmap_file() -> void:
	var terrain := Land.terrain(_scene, {position = PLACE})
	terrain.owner = _scene
	await _select(terrain)
	# The second round is as after the file was painted anew.
	for sample: int in [0x3333, 0x6666]:
		var bytes := ("%x" % sample).repeat(4).hex_decode()
		FileAccess.open("res://heights.r16", FileAccess.WRITE).store_buffer(bytes)
		_press_in_inspector("Open 16-Bit Heightmap…")
		await _frames(3)
		var dialog := get_tree().root.find_child("SplinelayHeightmapFile", true, false)
		dialog.hide()
		dialog.file_selected.emit("res://heights.r16")
		await _frames(5)
		_check(terrain.heightmap.resource_path == "res://heights.r16.res", "the image has a file")
		_check(is_equal_approx(terrain.get_height(PLACE), 50.0 * sample / 0xFFFF), "it is shown")
	await _select(_scene)
	EditorInterface.get_editor_undo_redo().clear_history()
	terrain.free()


func _settle_land() -> void:
	await get_tree().physics_frame
	await _settle()
	await _frames(2)
