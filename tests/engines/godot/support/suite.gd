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


func check_warning(spline: Node3D, words: String) -> void:
	check(
		words in "\n".join(spline.get_warnings()),
		"'%s' is not in %s" % [words, spline.get_warnings()]
	)


## Waits for the rebuild that a change starts by itself.
func settle(spline: Splinelay3D) -> void:
	while spline.is_rebuilding():
		await get_tree().process_frame


## The colour that a camera sees from straight above a place.
func color_from_above(place: Vector3) -> Color:
	var camera := Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(place + 5 * Vector3.UP, place, Vector3.FORWARD)
	camera.make_current()
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	camera.free()
	return image.get_pixelv(image.get_size() / 2)


func check_color(found: Color, wanted: Color, what: String) -> void:
	check_near(
		Vector3(found.r, found.g, found.b), Vector3(wanted.r, wanted.g, wanted.b), what, 0.04
	)


func cast_ray(from: Vector3, to: Vector3, with_areas := false, mask := 0xFFFFFFFF) -> Dictionary:
	await get_tree().physics_frame
	await get_tree().physics_frame
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	query.collide_with_areas = with_areas
	return get_world_3d().direct_space_state.intersect_ray(query)
