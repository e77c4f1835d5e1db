extends "res://tests/support/command_suite.gd"
## TOML presets, opened and saved.

const FILE := "user://a prését.toml"
const LAMP := "res://lamp.tscn"
const ROAD := "loft{ stage:i=1; matName:t=tar; shape{ include '../flat.blk' } }\n"
const RAILS := "obj_generate{ step:p2=4,0; offset:p2=0,3; object{ name:t=rail; } }"
const ROAD_ON_LAND := """format = 2
shape = [{ kind = "round", radius = 3535 }, { kind = "bank", enabled = false, speed = 45 }]
follow_ground = { max_slope = 6, lift = 35 }
[terrain]
except = ["bridge", "tunnel"]
holes = ["tunnel"]
cut_slope = 40
paint = [{ name = "gravel", width = 1300, banks = true }]
"""
## What the library writes in another way than everything.preset.toml does.
const RESPELT := {
	'node = "é\\t"': 'node = "é\\u0009"',
	"c = []": "c = {  }",
	"random = {}": "random = {  }",
	"value = 1e-9": "value = 0.000000001",
	"scale = 5": "scale = [5, 5, 5]",
	"scale = 9": "scale = [9, 9, 9]",
}


func test_every_setting_comes_back() -> void:
	var everything := OS.get_environment("SPLINELAY_EVERYTHING")
	var preset := SplinelayPreset.new()
	check_equal(preset.open_file(everything).error, "", "the error of opening")
	var fence := preset.layers[0]
	check_equal(fence.offset, Vector3(0.12, 0.14, 0.13), "the offset, in Godot's axes")
	check_equal(fence.pieces[2].tag, "é", "a tag")
	check_equal(preset.lofts[0].material.resource_name, "tar", "a stand-in's name")

	check_equal(ResourceSaver.save(preset, "user://everything.tres"), OK, "saving the resource")
	preset = ResourceLoader.load("user://everything.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	var saved := _saved(preset)
	var wanted := _settings_in(FileAccess.get_file_as_string(everything))
	var found := _settings_in(saved)
	check(wanted.size() > 200, "there are settings to compare")
	for setting: String in wanted:
		var spelt: String = RESPELT.get(setting, setting)
		check(spelt in found, setting + " is kept")
		found.erase(spelt)
	var again := SplinelayPreset.new()
	check_equal(again.open_file(FILE).error, "", "the error of opening it again")
	check_equal(_saved(again), saved, "the text of a second round")


## tests/settings/cases.py writes the cases before this, and then compares what is saved.
func test_the_case_of_every_declared_setting_is_opened_and_saved() -> void:
	var folder := OS.get_environment("SPLINELAY_CASES")
	for file in DirAccess.get_files_at(folder):
		var preset := SplinelayPreset.new()
		if file.ends_with(".preset.toml") and not preset.open_file(folder.path_join(file)).error:
			var saved := folder.path_join(file.replace(".preset", ".saved"))
			check_equal(preset.save_toml(saved).error, "", "the error of saving " + file)


func test_every_example_is_opened_and_saved() -> void:
	var folder := OS.get_environment("SPLINELAY_STYLES")
	check(DirAccess.get_files_at(folder).size() > 5, "there are examples")
	for file in DirAccess.get_files_at(folder):
		var preset := SplinelayPreset.new()
		check_equal(preset.open_file(folder.path_join(file)).error, "", "the error of " + file)
		var saved := _saved(preset)
		check_equal(preset.open_file(FILE).error, "", "the error of the saved " + file)
		check_equal(_saved(preset), saved, "the second round of " + file)


func test_land_and_steps_come_back() -> void:
	_write(ROAD_ON_LAND)
	var preset := SplinelayPreset.new()
	check_equal(preset.open_file(FILE), {error = "", warnings = PackedStringArray()}, "the outcome")
	check_equal(preset.shape_steps[0].radius, 35.35, "the radius, in metres")
	check(preset.shape_steps[1] is SplinelayBankStep and not preset.shape_steps[1].enabled, "bank")
	check_equal([preset.follow_ground.max_slope, preset.follow_ground.lift], [6.0, 0.35], "follow")
	check_equal(preset.terrain.hole_zones, PackedStringArray(["tunnel"]), "the holes")
	check_equal(preset.terrain.paint[0].width, 13.0, "the paint's width")

	check_equal(ResourceSaver.save(preset, "user://land.tres"), OK, "saving the resource")
	preset = ResourceLoader.load("user://land.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	var found := _settings_in(_saved(preset))
	var wanted := _settings_in(ROAD_ON_LAND)
	found.sort()
	wanted.sort()
	check_equal(found, wanted, "what is saved")
	preset.shape_steps = [SplinelayEllipseStep.new()]
	check("modifier" in preset.save_toml(FILE).error, "a generator is refused")


func test_the_command_lays_a_saved_preset_alike() -> void:
	var wide := {channel = "wide", target = SplinelayDrive.TARGET_OFFSET_Z, factor = 0.5}
	var layer := Fixtures.layer(
		{
			label = "Fence",
			spacing = 0.35,
			offset = Vector3(0.1, 0.2, 0.7),
			yaw = 10.0,
			except_zones = ["gate"],
			drives = [Fixtures.with(SplinelayDrive.new(), wide)],
			materials = [Fixtures.paint(Color.RED, "red")],
			random = Fixtures.with(SplinelayRandom.new(), {scale_y = Vector2(0.5, 1.5)})
		}
	)
	var style := {
		layers = [layer],
		actor_rows = [Fixtures.row()],
		zones = [Fixtures.zone("gate", 8, 5)],
		channels = [Fixtures.channel("wide", {0: 1.0, 20: 3.0})]
	}
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), style)
	check("offset = [10, 70, 20]" in _saved(preset), "the numbers are tidy in " + _saved(preset))
	var spline := Fixtures.spline(self, Fixtures.winding(), {preset = preset})
	_check(spline, 'preset = "%s"\n' % ProjectSettings.globalize_path(FILE), "")

	layer.mesh.take_over_path("user://panel.tres")
	check("box" not in _saved(preset), "a mesh with a file goes by its name alone")
	_check(spline, 'preset = "%s"\n' % ProjectSettings.globalize_path(FILE), "")


func test_assets_are_matched_by_name() -> void:
	var road: SplinelayPreset = load("res://road.tres").duplicate_deep()
	check_equal(ResourceSaver.save(Fixtures.paint(Color.RED), "res://rail.tres"), OK, "saving")
	road.layers[0].materials = [load("res://rail.tres")]
	road.layers[0].mesh = road.layers[1].mesh
	road.layers[0].mesh_scale = Vector3(1, 2, 1)
	_saved(road)
	var preset := SplinelayPreset.new()
	check_equal(preset.open_file(FILE), {error = "", warnings = PackedStringArray()}, "the outcome")
	for layer in preset.layers:
		check_equal(layer.mesh, load("res://meshes/rail.obj"), "the mesh")
	check_equal(preset.layers[0].mesh_scale, Vector3(1, 2, 1), "one use's scale")
	check_equal(preset.layers[1].mesh_scale, Vector3.ONE, "the other's")
	check_equal(preset.layers[0].materials[0].resource_path, "res://rail.tres", "the material")
	check_equal(preset.actor_rows[0].scene, load(LAMP), "the scene")
	check_equal(preset.clearing, null, "the clearing")
	DirAccess.remove_absolute("res://rail.tres")


func test_a_mesh_comes_from_the_file_that_is_named() -> void:
	var scene := Node3D.new()
	for title: String in ["kerb", "rail"]:
		var mesh := Fixtures.with(
			Fixtures.panel(), {size = Vector3(2, 4 if title == "rail" else 1, 1)}
		)
		scene.add_child(Fixtures.with(MeshInstance3D.new(), {name = title, mesh = mesh}))
		scene.get_child(-1).owner = scene
	ResourceSaver.save(Fixtures.scene_of(scene), "res://meshes/parts.tscn")
	var fence: Mesh = load("res://meshes/fence.obj")
	check_equal(_rail_of('file = "meshes/fence.obj"'), [fence, ""], "a file of another name")
	var from_scene := _rail_of('file = "meshes/parts.tscn", node = "rail"')
	check_equal([from_scene[0].get_aabb().size.y, from_scene[1]], [4.0, ""], "a node")
	DirAccess.remove_absolute("res://meshes/parts.tscn")

	var outside := 'file = "%s"' % ProjectSettings.globalize_path("user://fence.obj")
	DirAccess.copy_absolute("res://meshes/fence.obj", "user://fence.obj")
	check_equal(_rail_of(outside), [fence, ""], "the project's copy of a file")
	DirAccess.copy_absolute("res://meshes/road.obj", "user://fence.obj")
	for source: String in [outside, 'file = "../absent.glb", node = "rail"']:
		var unmatched := _rail_of(source)
		check_equal(unmatched[0].get_surface_count(), 0, "the surfaces of a stand-in")
		check("stands in" in unmatched[1], "a namesake is not taken for " + source)
	DirAccess.remove_absolute("user://fence.obj")
	var moved := _rail_of(outside)
	check(moved[0] == fence and "res://meshes/fence.obj" in moved[1], "a guess is told")


func test_ignored_folders_are_not_searched() -> void:
	DirAccess.make_dir_absolute("res://attic")
	ResourceSaver.save(Fixtures.panel(), "res://attic/rail.tres")
	for marker: String in ["res://attic/.gdignore", "res://attic/project.godot"]:
		FileAccess.open(marker, FileAccess.WRITE).close()
		var found := _rail_of("")
		check_equal([found[0].resource_path, found[1]], ["res://meshes/rail.obj", ""], marker)
		DirAccess.remove_absolute(marker)
	check("attic" in _rail_of("")[1], "it is found without a marker")
	DirAccess.remove_absolute("res://attic/rail.tres")
	DirAccess.remove_absolute("res://attic")


func test_a_missing_asset_is_named_and_its_name_is_kept() -> void:
	_write('format = 1\n[[layers]]\nmesh = "hedge"\n[[actors]]\nclass = "Gnome"\n')
	var preset := SplinelayPreset.new()
	var warnings := "\n".join(preset.open_file(FILE).warnings)
	check('no Mesh file named "hedge"' in warnings, "the mesh is named in " + warnings)
	check('no PackedScene file named "Gnome"' in warnings, "the scene is named in " + warnings)
	check_warning(Fixtures.spline(self, Fixtures.winding(), {preset = preset}), "has no scene")
	var saved := _saved(preset)
	check('mesh = "hedge"' in saved and 'class = "Gnome"' in saved, "the names are in " + saved)


func test_a_dagor_class_opens_with_its_includes() -> void:
	var files := {
		"res://meshes/a.spline.blk": ROAD + RAILS,
		"res://flat.blk": "pt:p2=-2,0; pt:p2=2,0",
		"user://a.spline.blk": "include '../flat.blk'",
	}
	for path: String in files:
		FileAccess.open(path, FileAccess.WRITE).store_string(files[path])
	var preset := SplinelayPreset.new()
	var outcome := preset.open_file("res://meshes/a.spline.blk")
	check_equal(outcome.error, "", "the error")
	check("a.spline.blk:1:7: loft[0].stage" in outcome.warnings[0], "what is not converted is told")
	var spline := Fixtures.spline(self, Fixtures.straight(9), {preset = preset})
	check_equal(preset.layers[0].pieces[0].mesh.resource_path.get_file(), "rail.obj", "the mesh")
	check_equal(preset.lofts[0].profile.size(), 2, "the included points")
	check_equal(
		Fixtures.origins_of(spline, preset.layers[0]),
		[Vector3(0, 0, -3), Vector3(4, 0, -3), Vector3(8, 0, -3)],
		"the pieces"
	)
	check("outside" in preset.open_file("user://a.spline.blk").error, "an include may not leave")
	for path: String in files:
		DirAccess.remove_absolute(path)


func test_a_bad_file_changes_nothing() -> void:
	var layer := Fixtures.layer()
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), {layers = [layer]})
	_write('format = 1\nmode = "line"\n[[layers]]\nspacing = "wide"\n')
	var error: String = preset.open_file(FILE).error
	check(FILE + ":4" in error and "spacing" in error, "the place is in " + error)
	check("no such file" in preset.open_file("user://absent.toml").error, "a missing file is told")
	check(preset.layers == [layer] and preset.mode == 0, "the preset is as it was")


func test_a_failed_save_changes_nothing() -> void:
	var layer := Fixtures.layer()
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), {layers = [layer]})
	var good := _saved(preset)
	for path: String in ["user://absent/preset.toml", "user://", ""]:
		check("cannot be written" in preset.save_toml(path).error, "'%s' is refused" % path)
	layer.spacing = NAN
	check("spacing" in preset.save_toml(FILE).error, "a bad number is refused")
	check_equal(FileAccess.get_file_as_string(FILE), good, "the file")


func test_what_godot_has_no_use_for_is_saved_again() -> void:
	var path := OS.get_environment("SPLINELAY_EVERYTHING").replace("everything.", "extras.")
	var preset := SplinelayPreset.new()
	check_equal(preset.open_file(path).error, "", "the error of opening")
	check(not preset.layers[0].enabled and preset.layers[1].enabled, "one layer is off")
	preset.layers.reverse()
	check_equal(ResourceSaver.save(preset, "user://extras.tres"), OK, "saving the resource")
	var saved := _saved(
		ResourceLoader.load("user://extras.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	)
	for line in FileAccess.get_file_as_string(path).split("\n"):
		check(line in saved.split("\n") or line.begins_with("profile"), line + " is in " + saved)
	check("other.wind" in saved.get_slice("[[layers]]", 1), "extras move with their layer")


func test_godots_own_settings_come_back() -> void:
	var shape: BoxShape3D = Fixtures.with(BoxShape3D.new(), {size = Vector3(0.1, 2, 3)})
	var first := {role = SplinelayPiece.ROLE_FIRST, mesh = BoxMesh.new(), collision_shape = shape}
	var own := {
		enabled = false,
		collision_layer = 5,
		collision_mask = 0,
		collision_sight_layer = 1 << 31,
		render_layers = 6,
		mesh_hulls = load(LAMP),
		collider = SplinelayLayer.COLLIDER_AUTOMATIC,
	}
	var layer := Fixtures.layer(own)
	layer.collision_material = Fixtures.with(PhysicsMaterial.new(), {friction = 0.25})
	layer.pieces = [Fixtures.with(SplinelayPiece.new(), first), SplinelayPiece.new()]
	layer.pieces[1].mesh = BoxMesh.new()
	var saved := _saved(Fixtures.with(SplinelayPreset.new(), {layers = [layer]}))
	var preset := SplinelayPreset.new()
	check_equal(preset.open_file(FILE), {error = "", warnings = PackedStringArray()}, "the outcome")
	for property: String in own:
		check_equal(preset.layers[0].get(property), own[property], property)
	check_equal(preset.layers[0].collision_material.friction, 0.25, "the friction")
	check_equal(preset.layers[0].pieces[0].collision_shape, null, "the ordinary piece's shape")
	check_equal(preset.layers[0].pieces[1].collision_shape.size, shape.size, "the first's")

	_write(saved.replace("lamp.tscn", "gone.tscn").replace("BoxShape3D", "GDScript"))
	check_equal(preset.open_file(FILE).warnings.size(), 2, "the warnings")
	check_equal(preset.layers[0].pieces[1].collision_shape, null, "a class that is no shape")
	check("res://gone.tscn" in _saved(preset), "what is missing is kept")


func test_a_road_without_a_collider_collides_as_triangles() -> void:
	var loft := "[[lofts]]\nprofile = [[-300, 0], [300, 0]]\n"
	var layers := '[[layers]]\nmesh = "road"\n[[layers]]\nmesh = "fence"\nmode = "line"\n'
	_write("format = 2\nroad = {}\n" + loft + layers)
	var preset := SplinelayPreset.new()
	preset.open_file(FILE)
	var spline := Fixtures.spline(self, Fixtures.straight(20), {preset = preset})
	for body in spline.get_generated_nodes():
		var shape: Shape3D = body.shape_owner_get_shape(body.get_shape_owners()[0], 0)
		var is_driven_on := spline.get_source(body) != preset.layers[1]
		check_equal(shape is ConcavePolygonShape3D, is_driven_on, "%s having triangles" % body.name)
	check("collider" not in _saved(preset), "the file keeps its default in " + _saved(preset))

	preset.lofts[0].collider = SplinelayLoft.COLLIDER_HULLS
	_saved(preset)
	preset.open_file(FILE)
	check_equal(preset.lofts[0].collider, SplinelayLoft.COLLIDER_HULLS, "a choice of hulls")
	check_equal(preset.layers[0].collider, SplinelayLayer.COLLIDER_AUTOMATIC, "the bent layer's")


## The mesh and the warnings of a preset in the project, whose mesh "rail" has this source.
func _rail_of(source: String) -> Array:
	var meshes := "meshes.rail = { %s }\n" % source if source else ""
	var text := 'format = 1\n%s[[layers]]\nmesh = "rail"\n' % meshes
	FileAccess.open("res://rail.toml", FileAccess.WRITE).store_string(text)
	var preset := SplinelayPreset.new()
	var outcome := preset.open_file("res://rail.toml")
	DirAccess.remove_absolute("res://rail.toml")
	var layer := preset.layers[0]
	return [layer.mesh if layer.mesh else layer.get_laid_mesh(), "\n".join(outcome.warnings)]


func _saved(preset: SplinelayPreset) -> String:
	check_equal(preset.save_toml(FILE).error, "", "the error of saving")
	return FileAccess.get_file_as_string(FILE)


func _write(text: String) -> void:
	FileAccess.open(FILE, FileAccess.WRITE).store_string(text)


## Each `key = value` whose value is no table or list of tables, by the key's last word.
func _settings_in(text: String) -> Array:
	var setting := RegEx.create_from_string(r'\w+ = (\[[^\[\]{}]*\]|{ *}|"(\\.|[^"\\])*"|[\w.+-]+)')
	return setting.search_all(text).map(
		func(found: RegExMatch) -> String: return found.get_string()
	)
