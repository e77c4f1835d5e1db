extends "res://tests/support/scene_file_suite.gd"
## Scene files that go from the command to nodes and back, and levels that start as nodes.

const Village := preload("res://tests/support/village.gd")
const ODDS_AND_ENDS := """format = 2
traffic = "left"
origin = { latitude = 51.25, longitude = 4 }
junctions = [{ near = [0, "50m", 0], mesh = "plate" }]
meshes.panel = { box = [200, 20, 100] }
meshes.post = { file = "post.glb", node = "Post", scale = 0.5 }
meshes.plate = { file = "post.glb", node = "Post", scale = [6, 60, 0.1] }
materials.tar = { color = "#202020" }
materials.gold = { color = [1, 0.8, 0.1], metallic = 1 }
materials.unused = { color = "#123456" }
[presets.lane]
road = {}
priority = 2
lofts = [{ material = "tar", profile = [[-300, 0], [300, 0]] }]
[[presets.lane.layers]]
mesh = "post"
mode = "line"
step = 400
offset = [0, 400, 0]
random.offset.z = [0, 90]
[[splines]]
name = "A.1: east/west"
preset = "lane"
points = [["-30.1m", "50m", 0], ["30m", "50m", 0]]
[[splines]]
name = "A.2"
preset = "lane"
priority = 0
points = [[0, "20m", 0], [0, "80m", 0]]
[[splines]]
seed = 7
engine.unreal.tag = "kept"
transform = { position = [100, -900, 30], rotation = { yaw = 30, pitch = 5 }, scale = 1.5 }
points = [
  [0, 0, 0], { position = [700, 200, 0], leave = [900, 0, 0], roll = 20 }, [1400, -100, 100],
  { position = [2100, 0, 0], type = "linear", arrive = [500, 500, 0], scale = [1, 2, 3] },
  { position = [2800, 0, 0], type = "smooth", up = [0, 1, 2] },
  { position = [3500, 400, 0], type = "smooth", arrive = [600, 0, 0], leave = [0, 600, 0] },
  { position = [3900, 900, 0], type = "constant", id = 4 }, [4500, 900, 0],
  { position = [5200, 0, 0], type = "smooth" },
]
zones.gate = [{ from = { point = 4, plus = -300 }, length = 200 }]
channels.wide = [{ at = 0, value = 0 }, { at = "100%", value = 90 }]
overrides = [
  { layer = "panels", ordinal = 1, mesh = "post", materials = ["gold"] },
  { layer = "panels", ordinal = 2, hidden = true },
]
[[splines.layers]]
name = "panels"
mesh = "panel"
mode = "line"
except = "gate"
drives = [{ channel = "wide", target = "offset.y" }]
[[splines.layers]]
mesh = "panel"
mode = "line"
restart = "point"
random.offset.z = [100, 300]
[[splines]]
name = "pond.north"
transform.position = ["90m", 0, 0]
shape = { kind = "ellipse", radius = [500, 400] }
[[splines]]
name = "meadow"
transform.position = ["90m", 0, 0]
shape = { kind = "ellipse", radius = [1200, 1100] }
fills = [{ kind = "scatter", mesh = "post", spacing = 300, holes = "pond.north" }]
"""
const FENCE := """format = 2
meshes.panel = { %s }
[[splines]]
points = [[0, 0, 0], [900, 0, 0]]
layers = [{ mesh = "panel", mode = "line" }]
"""
const DROPPED := """format = 2
ground = { %s }
meshes.panel = { box = [50, 20, 100] }
[[splines]]
points = [[10, 5, 900], [170, 5, 900], [290, 5, 900]]
shape = { kind = "ground" }
layers = [{ mesh = "panel", mode = "line" }]
"""


func test_the_village_comes_back() -> void:
	var root := await check_round_trip(Village.path_of("village.toml"))
	check_no_warnings(root)
	var presets := ["high street", "church lane"].map(
		func(title: String) -> SplinelayPreset: return root.get_node(title + "/" + title).preset
	)
	check(presets[0] == presets[1], "the streets share their preset")
	check_equal(DirAccess.get_files_at(FOLDER).size(), 1, "the number of files that are written")
	await _photograph("village", Vector3(135, 140, 230), Vector3(135, 10, 85))


func test_the_circuit_comes_back() -> void:
	check_no_warnings(await check_round_trip(Village.path_of("circuit.toml")))


func test_presets_that_mean_different_meshes_by_one_name_come_back() -> void:
	await check_round_trip(Village.path_of("presets.toml"))


func test_points_overrides_names_and_traffic_come_back() -> void:
	Fixtures.write_glb(FOLDER + "post.glb", "Post", Vector3(5, 0, 0))
	var root := await check_round_trip(write("odds.toml", ODDS_AND_ENDS), ["a copy is built in"])
	var text := FileAccess.get_file_as_string(EXPORTED)
	for kept: String in ["#123456", "51.25", "unreal.tag", '"post.glb"', "-3010,"]:
		check(kept in text, kept + " is in " + text)
	root.free()
	check_equal(level.traffic, SplinelayLevel.TRAFFIC_RIGHT, "the side, once the import is gone")


func test_steps_drop_points_onto_either_kind_of_ground() -> void:
	Fixtures.write_glb(FOLDER + "slab.glb", "Slab", Vector3(0.75, 1, 0))
	var heights := PackedByteArray([0, 0, 0, 64, 0, 255, 0, 32, 0, 0, 0, 128])
	FileAccess.open(FOLDER + "hill.r16", FileAccess.WRITE).store_buffer(heights)
	var raw := 'heightmap = "hill.r16", samples = [3, 2], size = 300, height_range = [50, 250]'
	var grounds := {
		raw + ", cell_size = 60, origin = [0, -90, 7]": [],
		'file = "slab.glb", node = "Slab", scale = 2, origin = [0, 0, 7]': ["a copy is built in"]
	}
	for ground: String in grounds:
		var root := await check_round_trip(write("drop.toml", DROPPED % ground), grounds[ground])
		check(root.get_node("spline_0").curve.get_point_position(1).y < 4, "the point is dropped")
		root.free()


func test_a_level_from_scratch_is_laid_alike() -> void:
	var root := _level_from_scratch()
	Land.hilly_terrain(root, {position = Vector3(3, -2, 5)})
	await settle_all()
	var report := export(root)
	check_equal(report.warnings, [], "the command's warnings")
	check_nodes(root, report, 0.002)
	var built := ProjectSettings.globalize_path("user://built.glb")
	var arguments := ["build", ProjectSettings.globalize_path(EXPORTED), "-o", built]
	check_equal(OS.execute(OS.get_environment("SPLINELAY"), arguments), 0, "the build's status")

	var files := DirAccess.get_files_at(FOLDER)
	var extensions := Array(files).map(func(file: String) -> String: return file.get_extension())
	check_equal(extensions, ["toml", "r16", "png", "glb"], "the sorts of %s" % files)
	export(root)
	check_equal(DirAccess.get_files_at(FOLDER), files, "the files after a second export")
	write(files[1], "mine")
	check_nodes(root, export(root), 0.002)
	check_equal(FileAccess.get_file_as_string(FOLDER + files[1]), "mine", "a file in the way")


func test_bodies_and_a_turned_terrain_are_exported_as_the_ground() -> void:
	var root := _level_from_scratch()
	var slab := Fixtures.slab(Vector3(0, -1, 0), 400)
	root.add_child(slab)
	await settle_all()
	check_nodes(root, export(root))
	slab.free()
	var slope := Land.image_of(func(x: float, _z: float) -> float: return x / 20)
	var turned := {
		heightmap = slope, height_range = Vector2(0, 1), rotation = Vector3(0, PI / 2, 0)
	}
	Land.terrain(root, turned)
	await settle_all()
	check_nodes(root, export(root, ["is turned"]), 0.002)


func test_the_demo_is_laid_alike_on_its_patches() -> void:
	var demo: Node3D = load("res://demo.tscn").instantiate()
	add_child(demo)
	await settle_all()
	check_nodes(demo, export(demo), 0.002)


func test_an_edited_import_is_exported_as_it_is_now() -> void:
	var heights := PackedByteArray([0, 0, 0, 64, 0, 255, 0, 32])
	FileAccess.open(FOLDER + "hill.r16", FileAccess.WRITE).store_buffer(heights)
	var ground := 'heightmap = "hill.r16", size = 300, height_range = [50, 250]'
	var of_an_unnamed_layer := "overrides = [{ layer = 0, ordinal = 1, hidden = true }]"
	var root := await import(write("drop.toml", DROPPED % ground + of_an_unnamed_layer))
	check_nodes(root, report_of(FOLDER + "drop.toml"))
	root.get_node("Terrain").height_range = Vector2(0, 2)
	root.get_node("spline_0/spline_0").preset.layers[0].ground_on = SplinelayLayer.ON_TERRAIN
	await settle_all()
	check_nodes(root, export(root))


func test_mistakes_change_nothing() -> void:
	var node_count := Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	var bad := {
		write("bad.toml", "format = 2\n[[splines]]\npoints = 7\n"): "bad.toml:3",
		write("link.toml", 'format = 2\n[[splines]]\npreset = "gone.toml"\n'): "gone.toml",
		FOLDER + "absent.toml": "no such file",
	}
	for file: String in bad:
		var outcome := SplinelaySceneFile.import_scene(file)
		check(bad[file] in outcome.error and outcome.root == null, "%s is refused" % outcome)
	check_equal(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), node_count, "the nodes")
	check("no Splinelay3D" in SplinelaySceneFile.export_scene(self, EXPORTED).error, "nothing")

	var root := _level_from_scratch()
	await settle_all()
	write("exported.toml", "earlier")
	var files := DirAccess.get_files_at(FOLDER)
	DirAccess.make_dir_absolute(FOLDER + "folder.toml")
	var error: String = SplinelaySceneFile.export_scene(root, FOLDER + "folder.toml").error
	check("cannot be written" in error, "a folder in the way is told in " + error)
	DirAccess.remove_absolute(FOLDER + "folder.toml")
	root.get_node("Fence/Road").layers[0].spacing = NAN
	error = SplinelaySceneFile.export_scene(root, EXPORTED).error
	check("Fence/Road" in error and "spacing" in error, "the setting is named in " + error)
	check_equal(DirAccess.get_files_at(FOLDER), files, "the files")
	check_equal(FileAccess.get_file_as_string(EXPORTED), "earlier", "the earlier export")


func test_an_export_replaces_only_a_scene_file() -> void:
	var root := await import(write("fence.toml", FENCE % "box = [50, 20, 100]"))
	var error: String = SplinelaySceneFile.export_scene(root, write("level.tscn", "mine")).error
	check("ends in .toml" in error, "the name is refused in " + error)
	write("exported.toml.saving", "mine")
	check_nodes(root, export(root))
	for file: String in ["level.tscn", "exported.toml.saving"]:
		check_equal(FileAccess.get_file_as_string(FOLDER + file), "mine", file)


func test_a_downloaded_mesh_or_class_reaches_no_file_outside_the_folder() -> void:
	Fixtures.write_glb("user://private.gltf", "Post", Vector3.ZERO)
	var model: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("user://private.gltf"))
	var buffer: String = model.buffers[0].uri
	var scene := write("fence.toml", FENCE % 'file = "post.gltf"')
	var folder := DirAccess.open(FOLDER)
	folder.create_link(ProjectSettings.globalize_path("user://" + buffer), "link.bin")
	folder.copy("user://" + buffer, FOLDER + "own.bin")
	var refusal := ["lies outside", "does not have"]
	var warnings := {"../" + buffer: refusal, "link.bin": refusal, "own.bin": ["is built in"]}
	for uri: String in warnings:
		model.buffers[0].uri = uri
		write("post.gltf", JSON.stringify(model))
		var outcome := SplinelaySceneFile.import_scene(scene)
		check_outcome(outcome, warnings[uri])
		outcome.root.free()

	write("../private.blk", "")
	folder.create_link(ProjectSettings.globalize_path("user://private.blk"), "link.blk")
	write("a.spline.blk", "include 'link.blk'")
	scene = write(
		"class.toml", "[[splines]]\npreset = 'a.spline.blk'\npoints = [[0, 0, 0], [9, 0, 0]]"
	)
	var error: String = SplinelaySceneFile.import_scene(scene).error
	check("link.blk" in error, "the include is refused in " + error)


func test_a_fill_that_is_turned_off_does_not_move_the_next_scatter() -> void:
	var root := _level_from_scratch()
	Land.hilly_terrain(root, {position = Vector3(3, -2, 5)})
	await settle_all()
	var report := export(root)
	var wood: Splinelay3D = root.get_node("Wood/Road")
	wood.fills = wood.fills.slice(1)
	await settle_all()
	check_nodes(root, report, 0.002)


func test_missing_files_are_named_and_kept() -> void:
	var text := (DROPPED % 'heightmap = "gone.png", size = 300, height_range = [0, 9]').replace(
		"box = [50, 20, 100]", 'file = "gone.glb"'
	)
	var root := await import(write("gone.toml", text), ["gone.png", "ground", "gone.glb"])
	check_outcome(SplinelaySceneFile.export_scene(root, EXPORTED), [])
	text = FileAccess.get_file_as_string(EXPORTED)
	check('"gone.png"' in text and '"gone.glb"' in text, "both are in " + text)
	write("gone.png", "It has come since.")
	check_outcome(SplinelaySceneFile.export_scene(root, EXPORTED), [])
	check('"gone.png"' in FileAccess.get_file_as_string(EXPORTED), "the ground is still named")
	root.position.x = 5
	check_outcome(SplinelaySceneFile.export_scene(root, EXPORTED), ["gone.png is left out"])


## Two streets with random posts, a fence that starts on one of them, and a wood with a glade.
func _level_from_scratch() -> Node3D:
	var root := Node3D.new()
	add_child(root)
	var random := Fixtures.with(SplinelayRandom.new(), {offset_y = Vector2(0, 1)})
	var post := Fixtures.with(CylinderMesh.new(), {resource_name = "post", radial_segments = 5})
	var preset := Streets.preset()
	preset.layers = [
		Fixtures.layer({label = "posts", mesh = post, spacing = 3.0, random = random}),
		SplinelayLayer.new()
	]
	preset.follow_ground = SplinelayFollowGround.new()
	var picture := Image.create_empty(2, 2, false, Image.FORMAT_RGB8)
	preset.lofts[1].material.albedo_texture = ImageTexture.create_from_image(picture)
	var streets := Streets.crossroads(root, {preset = preset})
	streets[1].layer_overrides = [
		Fixtures.with(SplinelayLayerOverride.new(), {label = "posts", spacing = 1.1})
	]
	Streets.junction_node(root, {has_kerb_radius = true, kerb_radius = 2.5})

	var panels := {label = "rail", mesh = load("res://meshes/fence.obj"), ground_on = 1}
	var fence := {
		layers = [Fixtures.layer(panels)],
		actor_rows = [Fixtures.row()],
		piece_overrides =
		[Fixtures.with(SplinelayPieceOverride.new(), {layer = "rail", ordinal = 2, yaw = 30.0})],
		start_on = ^"../../Along/Road",
		start_on_distance = 10.0,
		start_on_offset = Vector3(0, 0, 7),
	}
	Streets.street(root, "Fence", [Vector3(-30, 5, 7), Vector3(-20, 5, 30.3)], fence)
	var trees := {kind = SplinelayFill.KIND_SCATTER, mesh = post, spacing = 4.0, holes = ["Glade"]}
	for half: float in [4, 12]:
		var corners := [Vector3(-half, 0, -half), Vector3(half, 0, -half), Vector3(0, 0, half)]
		var area := Streets.street(root, "Glade" if half == 4 else "Wood", corners)
		if half > 4:
			area.fills = [{enabled = false}, trees].map(
				func(own: Dictionary) -> Object: return Fixtures.with(SplinelayFill.new(), own)
			)
		area.get_parent().curve.closed = true
		area.get_parent().transform = Transform3D(Basis(Vector3.UP, 0.4), Vector3(30, 0, 30))
	return root


func _photograph(title: String, from: Vector3, target: Vector3) -> void:
	var view: SubViewport = Fixtures.with(SubViewport.new(), {size = Vector2i(1200, 700)})
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	var camera: Camera3D = Fixtures.with(Camera3D.new(), {fov = 45.0, near = 5.0})
	view.add_child(camera)
	view.add_child(Fixtures.with(DirectionalLight3D.new(), {rotation = Vector3(-0.9, 0.5, 0)}))
	add_child(view)
	camera.look_at_from_position(from, target)
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(
		OS.get_environment("SCREENSHOTS").path_join(title + ".png")
	)
