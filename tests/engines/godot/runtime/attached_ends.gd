extends "res://tests/support/street_suite.gd"
## Ends that lie on other splines.

const DRAWN := [Vector3(0, 0, 20), Vector3(30, 0, 30), Vector3(60, 0, 20)]
const TO_MAIN := ^"../../Main/Road"


func test_ends_take_their_places_and_follow() -> void:
	var main := _main(self)
	var siding := _siding(self, {start_on_distance = 10.0, start_on_offset = Vector3(0, 1, 2)})
	siding.end_on = TO_MAIN
	siding.end_on_station = Splinelay3D.STATION_PERCENT
	siding.end_on_percent = 75
	await settle_all()
	check_no_warnings(self)
	check_near(_frame_of(siding, 0).origin, Vector3(10, 1, 2), "the start")
	check_near(_frame_of(siding, 0).basis.x, Vector3.RIGHT, "its direction")
	check_near(_frame_of(siding, siding.get_length()).origin, Vector3(60, 0, 0), "the end")
	check_equal(Streets.points_of(siding.get_parent().curve), DRAWN, "the curve")

	main.get_parent().position = Vector3(1, 2, -3)
	siding.get_parent().rotate_y(0.1)
	await settle_all()
	check_near(_frame_of(siding, 0).origin, Vector3(11, 3, -1), "the start, after both have moved")
	main.get_parent().curve.set_point_position(1, Vector3(40, 0, 0))
	await settle_all()
	check_near(_frame_of(siding, siding.get_length()).origin, Vector3(31, 2, -3), "after an edit")
	siding.start_on_station = Splinelay3D.STATION_NEAR
	siding.start_on_position = Vector3(7, 0, 5)
	await settle_all()
	check_near(_frame_of(siding, 0).origin, Vector3(8, 3, -1), "by a place in the other's space")


func test_an_end_is_in_place_at_once_whichever_spline_comes_first() -> void:
	var scene := Node3D.new()
	var siding := _siding(scene, {start_on_distance = 10.0})
	_main(scene).get_parent().position.y = 4
	add_child(scene)
	check_no_warnings(self)
	check_near(_frame_of(siding, 0).origin, Vector3(10, 4, 0), "the start")


func test_an_end_is_free_while_its_spline_is_gone() -> void:
	var siding := _siding(self, {})
	var check_start := func(place: Vector3, what: String) -> void:
		await settle_all()
		check_near(_frame_of(siding, 0).origin, place, "the start " + what)
		check_equal(siding.get_warnings().size(), int(place == DRAWN[0]), "the warnings " + what)
	await check_start.call(DRAWN[0], "without the other")
	check_warning(siding, "`start_on` names a spline or a point that is not there")
	var path := _main(self).get_parent()
	await check_start.call(Vector3.ZERO, "once the other has come")
	remove_child(path)
	await check_start.call(DRAWN[0], "once it has gone")
	add_child(path)
	await check_start.call(Vector3.ZERO, "once it is back")
	path.name = "Other"
	await check_start.call(DRAWN[0], "once it has another name")
	path.name = "Main"
	await check_start.call(Vector3.ZERO, "once it has its name again")
	name = "Renamed"
	await check_start.call(Vector3.ZERO, "once both have another path")


func test_a_cycle_is_told_and_can_be_broken() -> void:
	var scene := Node3D.new()
	var siding := _siding(scene, {})
	var main := _main(scene)
	main.end_on = "../../Siding/Road"
	add_child(scene)
	await settle_all()
	var warnings := "".join(main.get_warnings() + siding.get_warnings())
	check("cycle" in warnings, "the cycle is in '%s'" % warnings)
	main.end_on = ""
	await settle_all()
	check_no_warnings(self)
	check_near(_frame_of(siding, 0).origin, Vector3.ZERO, "the start")


func _main(parent: Node) -> Splinelay3D:
	var style := {lofts = [Fixtures.loft()]}
	return Streets.street(parent, "Main", [Vector3.ZERO, Vector3(80, 0, 0)], style)


func _siding(parent: Node, properties: Dictionary) -> Splinelay3D:
	var usual := {lofts = [Fixtures.loft()], start_on = TO_MAIN, rebuild_in_background = true}
	return Streets.street(parent, "Siding", DRAWN, properties.merged(usual))


func _frame_of(spline: Splinelay3D, distance: float) -> Transform3D:
	return spline.get_path_transform() * spline.sample_transform(distance)
