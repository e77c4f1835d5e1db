extends "res://tests/support/suite.gd"
## What a game asks about the path each frame.


## A quarter of a circle of 10 m that starts along X, and turns toward `inward`.
func _bend(inward: Vector3) -> Splinelay3D:
	var curve := Curve3D.new()
	curve.add_point(Vector3.ZERO, Vector3.ZERO, Vector3.RIGHT * 5.523)
	curve.add_point((Vector3.RIGHT + inward) * 10, inward * -5.523)
	return Fixtures.spline(self, curve, {})


func test_curvature_is_toward_the_right_and_the_up() -> void:
	var wanted := {
		Vector3.BACK: Vector2(0.1, 0),
		Vector3.FORWARD: Vector2(-0.1, 0),
		Vector3.UP: Vector2(0, 0.1)
	}
	for inward: Vector3 in wanted:
		var spline := _bend(inward)
		var found := spline.sample_curvature(5)
		check(found.distance_to(wanted[inward]) < 0.002, "%s toward %s" % [found, inward])
		check_equal(spline.sample_curvatures([9, 5])[1], found, "the batch's curvature")
		var singles := [spline.sample_transform(9), spline.sample_transform(5)]
		check_equal(spline.sample_transforms([9, 5]), singles, "the batch's transforms")


func test_channels_and_zones_at_a_distance() -> void:
	var properties := {
		channels = [Fixtures.channel("grip", {0: 1, 10: 3})],
		zones = [Fixtures.zone("pit", 2, 4), Fixtures.zone("wet", 5, 4)]
	}
	var spline := Fixtures.spline(self, Fixtures.straight(20), properties)
	check_equal(spline.sample_channel("grip", 5), 2.0, "the grip")
	check_equal(Array(spline.sample_channel_values("grip", [20, 0])), [3.0, 1.0], "the grips")
	check_equal(Array(spline.get_zones_at(5.5)), ["pit", "wet"], "both zones")
	check_equal(Array(spline.get_zones_at(6)), ["wet"], "one zone")
	check_equal(Array(spline.get_zones_at(1)), [], "no zone")


func test_a_follower_keeps_its_side() -> void:
	var curve := Curve3D.new()
	for corner in [Vector3.ZERO, Vector3(1000, 0, 0), Vector3(1000, 0, 10), Vector3(0, 0, 10)]:
		curve.add_point(corner)
	var spline := Fixtures.spline(self, curve, {})
	var car := Vector3(500, 0, 9)
	check(is_equal_approx(spline.follow(car, 490, 20), 500), "it stays on the way out")
	check(is_equal_approx(spline.follow(car, 490, 5), 1510), "the way back is over 5 m nearer")
	var found := spline.follow_all([car, car], [490], 20)
	check(is_equal_approx(found[0], 500) and is_equal_approx(found[1], 1510), "a new car")


func test_bad_queries_give_plain_answers() -> void:
	var spline := Fixtures.spline(self, Fixtures.straight(20), {})
	check_equal(spline.sample_channel("grab", 5), 0.0, "an unknown channel")
	check_equal(spline.sample_transforms([NAN]), [Transform3D.IDENTITY], "a transform at NaN")
	check_equal(spline.follow(Vector3(NAN, 0, 0), 7, 20), 7.0, "a follower at NaN")
	var empty := Fixtures.spline(self, Curve3D.new(), {})
	check_equal(empty.sample_curvature(0), Vector2.ZERO, "the curvature of nothing")
	check_equal(Array(empty.get_zones_at(0)), [], "the zones of nothing")
