extends "res://tests/support/suite.gd"
## Levels that an earlier release saved, and those that a later one will.

const FORMAT_1 := "res://tests/fixtures/format1/level.tscn"
const FORMAT_2 := "res://tests/fixtures/format2/level.tscn"
## By label: how many instances or actors it has, and their middle in the world.
const PIECES := {
	fence = [44, Vector3(48.303, 2.265, 19.583)],
	masts = [11, Vector3(50.181, -0.969, 6.001)],
	lamps = [9, Vector3(48.575, -0.5, 19.261)],
	ring = [37, Vector3(0.01, 0, 60)],
}
## By label: the least and the greatest corner of its triangles.
const SURFACES := {
	road = [Vector3(0.472, -1.25, -4.101), Vector3(95.725, 4.205, 33.09)],
	wire = [Vector3(1.447, 0.307, -7.713), Vector3(98.08, 1.883, 22.183)],
	kerb = [Vector3(0.574, -1.4, -3.73), Vector3(97.053, -0.6, 27.29)],
	hedge = [Vector3(-1.496, -0.798, 8.779), Vector3(90.063, 6.021, 37.572)],
}


func test_every_line_of_a_level_of_format_1_is_kept() -> void:
	var level: Node = load(FORMAT_1).instantiate()
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	check_equal(ResourceSaver.save(scene, "user://again.tscn"), OK, "the result of saving")
	var kept := _settings_in("user://again.tscn")
	var saved := _settings_in(FORMAT_1)
	check(saved.size() > 400, "there are settings to compare")
	for setting in saved:
		check(setting in kept, setting + " is kept")
		kept.erase(setting)


func test_a_level_of_format_1_is_laid_as_it_was() -> void:
	var level: Node = load(FORMAT_1).instantiate()
	add_child(level)
	await get_tree().physics_frame
	await get_tree().physics_frame
	var made := {}
	for spline: Splinelay3D in level.find_children("*", "Splinelay3D"):
		await settle(spline)
		var idle := 4 if spline.name == "Street" else 0
		var warnings := spline.get_warnings()
		check_equal(warnings.size(), idle, "the number of warnings of " + spline.name)
		check_equal("".join(warnings).count("does nothing"), idle, "the settings that never worked")
		for node in spline.get_generated_nodes():
			made.get_or_add(spline.get_source(node).label, []).append(node)
	for label: String in PIECES:
		var count := 0
		var sum := Vector3.ZERO
		for node: Node3D in made[label]:
			for placed in Fixtures.transforms_in(node):
				count += 1
				sum += placed.origin
		check_equal(count, PIECES[label][0], "the number of " + label)
		check_near(sum / count, PIECES[label][1], "the middle of " + label, 0.002)
	for label: String in SURFACES:
		var bounds := Fixtures.bounds_of(made[label])
		check_near(bounds.position, SURFACES[label][0], "the least corner of " + label, 0.03)
		check_near(bounds.end, SURFACES[label][1], "the greatest corner of " + label, 0.03)
	var hill: SplinelayPatches3D = level.get_node("Hill")
	check(hill.rebuild() and hill.get_patch_count() == 2, "the patches are shown")


func test_a_level_of_format_2_is_laid_as_it_was() -> void:
	var level: Node = load(FORMAT_2).instantiate()
	add_child(level)
	var street: Splinelay3D = level.get_node("Street")
	await settle(street)
	check_equal(Fixtures.transforms_in(street.get_generated_nodes()[0]).size(), 12, "the panels")
	check(street.layers[0].ground_follow_slope and street.actor_rows[0].turn_upright, "the flags")
	check_equal(street.blend, Splinelay3D.BLEND_MONOTONE, "the blend")


func test_what_is_saved_states_its_format() -> void:
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), {priority = 1})
	ResourceSaver.save(preset, "user://stated.tres")
	check("format = 2" in _settings_in("user://stated.tres"), "the format is saved")


func test_a_newer_format_is_refused_and_kept() -> void:
	var preset: SplinelayPreset = Fixtures.with(SplinelayPreset.new(), {format = 3})
	for newer: Dictionary in [{format = 3}, {preset = preset}]:
		var style := newer.merged({layers = [Fixtures.layer()]})
		var spline := Fixtures.spline(self, Fixtures.straight(9), style)
		check_warning(spline, "is saved in format 3, and this version of Splinelay reads format 2")
		check_equal(spline.get_generated_nodes().size(), 0, "the number of nodes")
	var patches: SplinelayPatches3D = Fixtures.with(
		SplinelayPatches3D.new(), {format = 3, map_file = "res://hill.map"}
	)
	add_child(patches)
	check_warning(patches, "is saved in format 3")
	ResourceSaver.save(preset, "user://newer.tres")
	check("format = 3" in _settings_in("user://newer.tres"), "the format is saved again")


## Each line that sets a property, and each type of resource, without the ids that Godot draws.
func _settings_in(file: String) -> Array[String]:
	var settings: Array[String] = []
	var ids := RegEx.create_from_string('(?<=Resource\\()"[^"]*"| (unique_)?id=.*')
	for line in FileAccess.get_file_as_string(file).split("\n"):
		if " = " in line or line.begins_with("[sub_resource"):
			settings.append(ids.sub(line, "", true))
	return settings
