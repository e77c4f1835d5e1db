extends "res://tests/support/street_suite.gd"
## Drives a car through examples/village.toml, with a ray under each wheel.

const Village := preload("res://tests/support/village.gd")
const WHEELBASE := 2.6
const TRACK := 1.6
const STRIDE := 0.05
## A wheel's ray reaches this far above and below its axle's place on the lane.
const TRAVEL := 0.5
## A wheel meets a step where it rises or falls by this much more than in the stride before.
const STEP := 0.01

var _largest_step := 0.0
var _largest_rise := 0.0
var _largest_gap := 0.0
var _ray_count := 0
var _ray := PhysicsRayQueryParameters3D.new()
## It has each body that is part of a carriageway or a junction.
var _asphalt := {}


func test_a_car_takes_every_turn_on_the_surface_and_meets_no_step() -> void:
	add_child(Village.build())
	await settle_all()
	check_no_warnings(self)
	check_against_report(Command.layout_of(Village.path_of("village.toml")), 0.005)
	for street: Splinelay3D in find_children("*", "Splinelay3D", true, false):
		for node in street.get_generated_nodes():
			if street.get_source(node).label == "road":
				_asphalt[node] = true

	var lanes := level.get_lanes()
	var visited := {}
	var turn_count := 0
	for before: Dictionary in lanes.values():
		for id: int in before.next if before.road else []:
			var turn: Dictionary = lanes[id]
			check_equal(turn.next.size(), 1, "the number of lanes after a turn")
			_drive([before.curve, turn.curve, lanes[turn.next[0]].curve])
			visited[turn.junction] = true
			turn_count += 1
	var turns := lanes.values().filter(func(lane: Dictionary) -> bool: return lane.road == null)
	check(turn_count > 20 and turn_count == turns.size(), "every turn is driven")
	check(visited.has_all(level.get_junctions().keys()), "every junction is driven through")
	print(
		(
			"  %d turns, %d rays. In mm, the largest step is %.2f, rise %.2f, and gap to a lane %.2f."
			% [
				turn_count,
				_ray_count,
				1000 * _largest_step,
				1000 * _largest_rise,
				1000 * _largest_gap
			]
		)
	)


## Both axles keep their middles on the lanes.
func _drive(curves: Array[Curve3D]) -> void:
	var route := PackedVector3Array()
	var distance := 0.0
	for curve in curves:
		while distance < curve.get_baked_length():
			route.append(curve.sample_baked(distance))
			distance += STRIDE
		distance -= curve.get_baked_length()
	var strides_between_axles := roundi(WHEELBASE / STRIDE)
	for axle: int in [0, strides_between_axles]:
		for side: float in [-TRACK / 2, TRACK / 2]:
			var places := PackedVector3Array()
			# The first and the last stride would put a wheel on the very edge of a dead end.
			for rear in range(1, route.size() - strides_between_axles - 1):
				var heading := route[rear + strides_between_axles] - route[rear]
				places.append(route[rear + axle] + side * heading.cross(Vector3.UP).normalized())
			_roll(places)
	for place in route.slice(1, -1):
		_largest_gap = maxf(_largest_gap, absf(_surface_at(place) - place.y))


func _roll(places: PackedVector3Array) -> void:
	var height := NAN
	var rise := NAN
	for place in places:
		var next_height := _surface_at(place)
		if is_nan(next_height):
			return
		var step := absf(next_height - height - rise)
		rise = next_height - height
		height = next_height
		if not is_nan(step):
			_largest_step = maxf(_largest_step, step)
			_largest_rise = maxf(_largest_rise, absf(rise))
			if step > STEP:
				check(false, "a wheel meets a step of %.4f m at %s" % [step, place])


## It fails the test and gives NAN unless the first thing under the place is asphalt.
func _surface_at(place: Vector3) -> float:
	_ray.from = place + TRAVEL * Vector3.UP
	_ray.to = place + TRAVEL * Vector3.DOWN
	_ray_count += 1
	var hit := get_world_3d().direct_space_state.intersect_ray(_ray)
	if hit.get("collider") in _asphalt:
		return hit.position.y
	check(false, "a wheel leaves the surface at %s, for %s" % [place, hit.get("collider")])
	return NAN
