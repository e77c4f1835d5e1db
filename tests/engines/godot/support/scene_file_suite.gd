extends "res://tests/support/street_suite.gd"
## The base of the tests of scene files. It compares nodes and reports.

const FOLDER := "user://scéne files/"
const EXPORTED := FOLDER + "exported.toml"


func _init() -> void:
	DirAccess.make_dir_absolute(FOLDER)
	for file in DirAccess.get_files_at(FOLDER):
		DirAccess.remove_absolute(FOLDER + file)


func write(file: String, text: String) -> String:
	FileAccess.open(FOLDER + file, FileAccess.WRITE).store_string(text)
	return FOLDER + file


func report_of(file: String) -> Dictionary:
	return Command.layout_of(ProjectSettings.globalize_path(file))


## Imports a file into the tree. Each of its warnings must have the words at that place.
func import(file: String, warnings := []) -> Node3D:
	var outcome := SplinelaySceneFile.import_scene(file)
	check_outcome(outcome, warnings)
	add_child(outcome.root)
	await settle_all()
	return outcome.root


## Exports a node, and gives the command's report of the file.
func export(root: Node, warnings := []) -> Dictionary:
	check_outcome(SplinelaySceneFile.export_scene(root, EXPORTED), warnings)
	return report_of(EXPORTED)


## Saves the nodes as text, frees them, and puts what is loaded in their place.
func reload(root: Node3D) -> Node3D:
	remove_child(root)
	check_equal(ResourceSaver.save(Fixtures.scene_of(root), "user://level.tscn"), OK, "saving")
	root = (
		ResourceLoader.load("user://level.tscn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	)
	add_child(root)
	await settle_all()
	return root


## Takes a file to nodes, through a saved level and back to a file. Gives the level.
func check_round_trip(file: String, warnings := []) -> Node3D:
	var report := report_of(file)
	var root := await import(file, warnings)
	check_nodes(root, report)
	root = await reload(root)
	check_nodes(root, report)
	var again := export(root)
	for key: String in ["splines", "junctions", "lanes", "scatter"]:
		var difference := _difference(again.get(key), report.get(key), key)
		check(difference.is_empty(), "%s comes back with %s" % [file.get_file(), difference])
	var areas := _blocks_in(report)
	var areas_again := _blocks_in(again)
	check_equal(areas_again.keys(), areas.keys(), "the blocks' ids")
	for id: String in areas:
		check_number(areas_again[id], areas[id], "a block's area", 0.1)
	check_equal(
		again.warnings.size(), report.warnings.size(), "the number of %s" % [again.warnings]
	)
	return root


func check_outcome(outcome: Dictionary, warnings: Array) -> void:
	check_equal(outcome.error, "", "the error")
	check_equal(outcome.warnings.size(), warnings.size(), "the number of %s" % [outcome.warnings])
	for index in mini(warnings.size(), outcome.warnings.size()):
		check(warnings[index] in outcome.warnings[index], outcome.warnings[index] + " is expected")


## The splines must be in the report's order. `tolerance` is in metres.
func check_nodes(root: Node, report: Dictionary, tolerance := 0.001) -> void:
	var splines := root.find_children("*", "Splinelay3D", true, false)
	check_equal(splines.size(), report.splines.size(), "the number of splines")
	var piece_count := 0
	for index in splines.size():
		piece_count += _check_pieces(splines[index], report.splines[index], tolerance)
	check(piece_count > 0, "there are pieces to compare")
	var lanes := level.get_lanes()
	check_equal(lanes.size(), report.get("lanes", []).size(), "the number of lanes")
	for lane: Dictionary in report.get("lanes", []):
		var ends := Streets.points_of(lanes[_signed(lane.id)].curve)
		check_near(ends[0], Command.place_of(lane.points[0]), "a lane's start", 0.005)
		check_near(ends[-1], Command.place_of(lane.points[-1]), "a lane's end", 0.005)


func _check_pieces(spline: Splinelay3D, report: Dictionary, tolerance: float) -> int:
	check_number(
		spline.get_length(), report.length / 100, "the length of " + report.name, tolerance
	)
	var wanted: Array = report.actors.map(Command.transform_of)
	for group: Dictionary in report.groups:
		# Piers whose ends are not stretched become triangles.
		if not group.get("needs_baking"):
			wanted += group.instances.map(Command.transform_of)
	var to_world := Command.transform_of(report.transform)
	var found: Array[Transform3D] = []
	for node in spline.get_generated_nodes():
		found += Fixtures.transforms_in(node)
	check_equal(found.size(), wanted.size(), "the number of pieces of " + report.name)
	for piece: Transform3D in wanted:
		var placed := to_world * piece
		# On the diagonal of a 1 m cell, a float's last bit decides which triangle tilts the piece.
		var is_on_crease := is_zero_approx(sin(PI * (placed.origin.x - placed.origin.z)) / 10)
		var slack := 0.02 if is_on_crease else 2 * tolerance
		var is_it := func(other: Transform3D) -> bool:
			return (
				other.origin.distance_to(placed.origin) < tolerance
				and (other * Vector3.ONE).distance_to(placed * Vector3.ONE) < slack
			)
		if not found.any(is_it):
			check(false, "%s has a piece at %s" % [report.name, placed])
			break
	return wanted.size()


## An outline is on a grid, so the least move changes its corners. This gives square metres.
func _blocks_in(report: Dictionary) -> Dictionary:
	var areas := {}
	for block: Dictionary in report.get("blocks", []):
		var corners: Array = block.outline.map(Command.place_of)
		var area := 0.0
		for index in corners.size():
			area += corners[index - 1].cross(corners[index]).y / 2
		areas[block.id] = area
	return areas


## Godot's integers have a sign, and a report's ids do not.
func _signed(id: String) -> int:
	return id.left(-1).to_int() * 10 + id.right(1).to_int()


## Names the first value that differs. Lengths may do so by 0.1 mm, and all else by as many digits.
func _difference(found: Variant, wanted: Variant, where: String) -> String:
	var is_list := wanted is Array or wanted is Dictionary
	if typeof(found) != typeof(wanted) or is_list and found.size() != wanted.size():
		return "%s as %s, not %s" % [where, str(found).left(300), str(wanted).left(300)]
	if not is_list:
		var is_ratio := "rotation" in where or "scale" in where
		var is_near: bool = wanted is float and absf(found - wanted) < (1e-5 if is_ratio else 0.01)
		return "" if is_near or found == wanted else "%s as %s, not %s" % [where, found, wanted]
	for key: Variant in wanted.keys() if wanted is Dictionary else range(wanted.size()):
		var difference := _difference(found.get(key), wanted[key], "%s.%s" % [where, key])
		if difference:
			return difference
	return ""
