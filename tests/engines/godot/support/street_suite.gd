extends "res://tests/support/land_suite.gd"
## The base of the tests in which roads meet.

const Command := preload("res://tests/support/command.gd")
const Streets := preload("res://tests/support/streets.gd")
const TURNS := {
	straight = SplinelayLevel.LANE_KIND_STRAIGHT,
	left = SplinelayLevel.LANE_KIND_LEFT,
	right = SplinelayLevel.LANE_KIND_RIGHT,
}

@onready var level := SplinelayLevel.of(get_world_3d())


func hit_from_above(x: float, z: float, mask := 0xFFFFFFFF) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(Vector3(x, 99, z), Vector3(x, -99, z), mask)
	return get_world_3d().direct_space_state.intersect_ray(query)


## The names of the materials of the body that a ray from above meets.
func materials_at(x: float, z: float) -> Array:
	var hit := hit_from_above(x, z)
	return Fixtures.materials_in(hit.collider) if hit else []


func check_no_warnings(parent: Node) -> void:
	for node in parent.find_children("*", "", true, false):
		if node.has_method("get_warnings"):
			check_equal(node.get_warnings(), PackedStringArray(), "what %s warns of" % node.name)


## The ids differ, as they come from the splines' names, so it pairs things off by their places.
func check_against_report(report: Dictionary, tolerance: float) -> void:
	var junctions := level.get_junctions().values()
	check_equal(junctions.size(), report.junctions.size(), "the number of junctions")
	for wanted: Dictionary in report.junctions:
		var found := _nearest(
			junctions,
			func(one: Dictionary) -> float:
				return one.position.distance_to(Command.place_of(wanted.position))
		)
		check_near(found.position, Command.place_of(wanted.position), "a junction", tolerance)
		check_equal(found.is_plain, wanted.plain, "whether it is plain")
		_check_points(Array(found.outline), wanted.outline, "its outline", tolerance)
		check_equal(found.arms.size(), wanted.arms.size(), "the number of its arms")
		for arm: Dictionary in wanted.arms:
			var is_it := func(one: Dictionary) -> bool:
				var is_cut_there := absf(one.distance - arm.distance / 100) <= tolerance
				var is_of_road: bool = one.road.get_parent().name == arm.spline
				return is_cut_there and is_of_road and one.is_incoming == arm.incoming
			check(found.arms.any(is_it), "%s is among %s" % [arm, found.arms])

	var lanes := level.get_lanes().values()
	check_equal(lanes.size(), report.lanes.size(), "the number of lanes")
	var twins := {}
	for wanted: Dictionary in report.lanes:
		twins[wanted.id] = _nearest(lanes, _gap_between_ends.bind(wanted))
	for wanted: Dictionary in report.lanes:
		var found: Dictionary = twins[wanted.id]
		_check_points(Streets.points_of(found.curve), wanted.points, "a lane", tolerance)
		check_number(found.width, wanted.width / 100, "its width", tolerance)
		check_equal(
			found.kind, TURNS.get(wanted.get("turn"), SplinelayLevel.LANE_KIND_ROAD), "kind"
		)
		var road: String = found.road.get_parent().name if found.road else ""
		check_equal(road, wanted.get("spline", ""), "its road")
		check_equal(found.junction in level.get_junctions(), "junction" in wanted, "being a turn")
		check_equal(found.next.size(), wanted.next.size(), "the number of its successors")
		for id: String in wanted.next:
			check(twins[id].id in found.next, "it leads where the command's does")


func _check_points(found: Array, wanted: Array, what: String, tolerance: float) -> void:
	check_equal(found.size(), wanted.size(), "the number of points of " + what)
	for place: Vector3 in wanted.map(Command.place_of):
		var is_there := func(point: Vector3) -> bool: return point.distance_to(place) <= tolerance
		check(found.any(is_there), "%s has the point %s" % [what, place])


func _gap_between_ends(lane: Dictionary, reported: Dictionary) -> float:
	var points := Streets.points_of(lane.curve)
	return (
		points[0].distance_to(Command.place_of(reported.points[0]))
		+ points[-1].distance_to(Command.place_of(reported.points[-1]))
	)


func _nearest(items: Array, gap: Callable) -> Dictionary:
	var gaps := items.map(gap)
	return items[gaps.find(gaps.min())]
