extends "res://tests/support/suite.gd"

const FOLDER := "user://cartes à plat/"
const FILE := FOLDER + "two.map"
const HEAD := '// Two squares.\r\n{\r\n"classname" "worldspawn"\r\n'

var _text := HEAD + _square("stone", 0) + _square("Base/Grass", 200) + "}\r\n"
var _patches := SplinelayPatches3D.new()


func _ready() -> void:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	_write(_text)
	_patches.map_file = FILE
	_patches.unit_size = 0.01
	add_child(_patches)


func test_patches_are_drawn_and_collide() -> void:
	check_equal(_patches.get_patch_count(), 2, "the patches")
	check_equal(
		_patches.get_patch(1), {"columns": 3, "rows": 3, "texture": "Base/Grass", "line": 17}, "one"
	)
	check_near(_patches.get_point_positions(1)[7], Vector3(4, 0.5, -1), "a control point")
	check_near(
		(await cast_ray(Vector3(3, 2, -1), Vector3(3, -2, -1))).position,
		Vector3(3, 0.5, -1),
		"the hit"
	)
	var grass := {texture = "base/grass", material = Fixtures.paint(Color.GREEN)}
	_patches.material = Fixtures.paint(Color.RED)
	_patches.texture_materials = [Fixtures.with(SplinelayPatchMaterial.new(), grass)]
	check_color(await color_from_above(Vector3(1, 0, -1)), Color.RED, "the stone")
	check_color(await color_from_above(Vector3(3, 0, -1)), Color.GREEN, "the grass")


func test_a_fence_stands_on_them() -> void:
	var fence := Fixtures.layer({ground_on = SplinelayLayer.ON_TERRAIN, offset = Vector3(0, 0, -1)})
	var spline := Fixtures.spline(self, Fixtures.straight(2), {layers = [fence]})
	await settle(spline)
	check_near(Fixtures.origins_of(spline)[0], Vector3(1, 0.5, -1), "the panel")
	_patches.unit_size = 0.02
	await _patches.rebuilt
	await settle(spline)
	check_near(Fixtures.origins_of(spline)[0], Vector3(1, 1, -1), "the panel on larger patches")


func test_paint_blends_saves_and_can_be_taken_back() -> void:
	_patches.material = Fixtures.with(
		Fixtures.paint(Color.WHITE),
		{vertex_color_use_as_albedo = true, vertex_color_is_srgb = true}
	)
	check(_patches.paint(0, 1, 1, Color.RED) and _patches.is_modified(), "it is painted")
	# The middle control point has a quarter of the weight in the middle of the patch.
	check_color(await color_from_above(Vector3(1, 0, -1)), Color(1, 0.75, 0.75), "the blend")
	check_equal(_read(), _text, "the file before saving")
	check(_patches.save_map() and not _patches.is_modified(), "it is saved")
	var painted := _text.replace("( 100 100 50 0 0 )", "( 100 100 50 0 0 1 0 0 1 )")
	check_equal(
		_read(), painted.replace("patchDef2\r\n{\r\nstone", "patchDef2WS\r\n{\r\nstone"), "the file"
	)
	check_equal(DirAccess.get_files_at(FOLDER), PackedStringArray(["two.map"]), "the files")
	_patches.paint(0, 1, 1, Color.WHITE)
	check(_patches.is_modified() and _patches.save_map(), "it is saved again")
	check_equal(_read(), _text, "the file after undoing")


func test_unsaved_colours_outlive_other_changes() -> void:
	_patches.paint(1, 1, 1, Color.RED)
	_patches.unit_size = 0.05
	_patches.map_file = FOLDER + "none.map"
	check(not _patches.rebuild(), "there is no such map")
	check_warning(_patches, "none.map: there is no such file")
	_patches.map_file = FILE
	check_equal(_patches.get_point_colors(1)[4], Color.RED, "the colour")

	# A level editor puts another patch first.
	_write(_text.replace(HEAD, HEAD + _square("sand", 900)))
	check(_patches.save_map() and "sand" in _read(), "its work is kept")
	check_equal(_patches.get_point_colors(2)[4], Color.RED, "the colour, on its own point")
	check_equal(_read().count("1 0 0 1 )"), 1, "the painted points in the file")


func test_a_failure_loses_nothing() -> void:
	_patches.paint(0, 0, 0, Color.RED)
	_write(_text.left(90))
	check(not _patches.rebuild() and not _patches.save_map(), "a broken map is not saved over")
	check_warning(_patches, "two.map:")
	check_equal(_patches.get_generated_nodes().size(), 2, "the patches that stay")
	_write(_text)
	DirAccess.make_dir_absolute(FILE + ".saving")
	check(not _patches.save_map(), "a write that fails is told")
	check_warning(_patches, "The map was not saved")
	check_equal(_read(), _text, "the file")
	DirAccess.remove_absolute(FILE + ".saving")
	check(_patches.save_map() and _patches.rebuild(), "it is saved in the end")
	check_equal(_patches.get_warnings(), PackedStringArray(), "the warnings")
	check_equal(_patches.get_point_colors(0)[0], Color.RED, "the colour")

	for bad: Array in [[2, 0, 0, Color.RED], [0, -1, 0, Color.RED], [0, 0, 0, Color(NAN, 0, 0)]]:
		check(not _patches.callv("paint", bad), "%s is refused" % [bad])
	check(not _patches.is_modified() and _patches.get_patch(-1).is_empty(), "nothing changed")


## 200 units wide, 50 high, and facing up.
static func _square(texture: String, x: int) -> String:
	var text := "{\r\npatchDef2\r\n{\r\n%s\r\n( 3 3 0 0 0 )\r\n(\r\n" % texture
	for column in 3:
		text += "("
		for row in 3:
			text += " ( %d %d 50 0 0 )" % [x + 100 * column, 100 * row]
		text += " )\r\n"
	return text + ")\r\n}\r\n}\r\n"


func _write(text: String) -> void:
	FileAccess.open(FILE, FileAccess.WRITE).store_string(text)


func _read() -> String:
	return FileAccess.get_file_as_bytes(FILE).get_string_from_utf8()
