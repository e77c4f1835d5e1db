extends Node3D
## The base of the run-time tests. A failed check is a Godot error, which fails the run.

const Fixtures := preload("res://tests/support/fixtures.gd")


func check(holds: bool, what: String) -> void:
	if not holds:
		push_error("Failed: " + what)


func check_equal(found: Variant, wanted: Variant, what: String) -> void:
	check(found == wanted, "%s is %s, not %s" % [what, found, wanted])


func check_near(found: Vector3, wanted: Vector3, what: String, tolerance := 0.001) -> void:
	check(found.distance_to(wanted) <= tolerance, "%s is %s, not %s" % [what, found, wanted])


func check_warning(spline: Splinelay3D, words: String) -> void:
	check(
		words in "\n".join(spline.get_warnings()),
		"'%s' is not in %s" % [words, spline.get_warnings()]
	)


## Waits for the rebuild that a change starts by itself.
func settle(spline: Splinelay3D) -> void:
	while spline.is_rebuilding():
		await get_tree().process_frame


func cast_ray(from: Vector3, to: Vector3, with_areas := false, mask := 0xFFFFFFFF) -> Dictionary:
	await get_tree().physics_frame
	await get_tree().physics_frame
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	query.collide_with_areas = with_areas
	return get_world_3d().direct_space_state.intersect_ray(query)
