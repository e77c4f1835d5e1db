extends "res://tests/support/suite.gd"
## The base of the tests in which splines and a terrain act on each other.

const Land := preload("res://tests/support/land.gd")


## Waits until no spline or adapter has anything left to do, and physics knows the result.
func settle_all() -> void:
	var calm_frames := 0
	while calm_frames < 2:
		await get_tree().physics_frame
		await get_tree().process_frame
		calm_frames = 0 if find_children("*", "", true, false).any(_is_busy) else calm_frames + 1


## The Y at which a ray from above meets a body of `node`; NAN if it meets none.
func collision_height(node: Node, x: float, z: float) -> float:
	var query := PhysicsRayQueryParameters3D.create(Vector3(x, 200, z), Vector3(x, -200, z))
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	while hit and not node.is_ancestor_of(hit.collider):
		query.exclude = query.exclude + [hit.rid]
		hit = get_world_3d().direct_space_state.intersect_ray(query)
	return hit.position.y if hit else NAN


func check_number(found: float, wanted: float, what: String, tolerance := 0.01) -> void:
	check(absf(found - wanted) <= tolerance, "%s is %s, not %s" % [what, found, wanted])


func _is_busy(node: Node) -> bool:
	if node is SplinelayTerrain3DAdapter:
		return node.is_updating()
	return node is Splinelay3D and node.is_rebuilding()
