extends "res://tests/support/suite.gd"
## Checks the nodes against `splinelay layout`. Each case gives its settings twice: as Godot has
## them, in metres with Y up, and as a scene file has them, in centimetres with Z up.

const Command := preload("res://tests/support/command.gd")
const MESH := "[meshes.panel]\nbox = [200, 20, 100]\n%s\n"
const LINE_LAYER := '[[splines.layers]]\nmesh = "panel"\nmode = "line"\n'
const ROW := '[[splines.actors]]\nclass = "Marker"\n'


func _check_layer(properties: Dictionary, text: String, mesh_text := "") -> void:
	var spline := Fixtures.spline(self, Fixtures.winding(), {layers = [Fixtures.layer(properties)]})
	_check(spline, "", LINE_LAYER + text, mesh_text)


func _check(
	spline: Splinelay3D, spline_text: String, text: String, mesh_text := "", point_texts := []
) -> void:
	var report := _layout(
		MESH % mesh_text + "[[splines]]\n" + spline_text + _points(spline, point_texts) + text
	)
	check(absf(spline.get_length() - report.length / 100) < 0.001, "the length, with " + text)
	var wanted := []
	for group: Dictionary in report.groups:
		for instance: Dictionary in group.instances:
			wanted.append([Command.transform_of(instance), group.materials])
	for actor: Dictionary in report.actors:
		wanted.append([Command.transform_of(actor), []])
	check(wanted.size() > 3, "there are pieces to compare, with " + text)

	for node in spline.get_generated_nodes():
		var materials := Fixtures.materials_in(node)
		for placed in Fixtures.transforms_in(node):
			var index := wanted.find_custom(
				func(one: Array) -> bool: return _same(one[0], placed) and one[1] == materials
			)
			if index < 0:
				check(
					false,
					"the command has no %s %s, with %s %s" % [placed, materials, text, mesh_text]
				)
				return
			wanted.remove_at(index)
	check_equal(wanted, [], "what Godot lacks, with " + text)


func _same(a: Transform3D, b: Transform3D) -> bool:
	var gaps := [
		a.origin - b.origin, a.basis.x - b.basis.x, a.basis.y - b.basis.y, a.basis.z - b.basis.z
	]
	return gaps.all(func(gap: Vector3) -> bool: return gap.length() < 0.0002)


func _points(spline: Splinelay3D, texts: Array) -> String:
	var curve: Curve3D = spline.get_parent().curve
	var text := "\npoints = [\n"
	for index in curve.point_count:
		var handles := [
			_vector(-3 * curve.get_point_in(index)), _vector(3 * curve.get_point_out(index))
		]
		var own: String = texts[index] if texts else "arrive = %s, leave = %s" % handles
		var roll := rad_to_deg(curve.get_point_tilt(index))
		var where := _vector(curve.get_point_position(index))
		text += (
			"{ id = %d, position = %s, roll = %f, %s },\n"
			% [spline.point_ids[index], where, roll, own]
		)
	return text + "]\n"


func _layout(scene: String) -> Dictionary:
	return Command.layout_of_text("format = 1\n" + scene + "\n").splines[0]


func _vector(metres: Vector3) -> String:
	return "[%f, %f, %f]" % [100 * metres.x, 100 * metres.z, 100 * metres.y]
