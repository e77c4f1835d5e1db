extends "res://tests/support/suite.gd"

const PHYSICS := 1
const SIGHT := 1 << 15


func test_physics_and_sight_have_their_own_hulls() -> void:
	var hulls := _scene({"Collision-1": 2, "LOS-9": 1, "Drawn": 7})
	for mode: int in [SplinelayLayer.MODE_LINE, SplinelayLayer.MODE_CURVE]:
		var fence := Fixtures.layer({mode = mode, mesh_hulls = hulls})
		var spline := Fixtures.spline(self, Fixtures.straight(20), {layers = [fence]})
		check_equal(spline.get_warnings(), PackedStringArray(), "the warnings")
		await _check_depths(1, 0.5)
		fence.collider = SplinelayLayer.COLLIDER_TRIANGLES
		await _check_depths(0.1, 0.1)
		fence.collider = SplinelayLayer.COLLIDER_HULLS
		fence.mesh_hulls = _scene({"UCX_Panel_01": 3})
		await _check_depths(1.5, 1.5)
		add_child(spline.bake())
		spline.get_parent().free()
		await _check_depths(1.5, 1.5)
		get_child(0).free()


func test_a_loft_is_cut_into_slabs() -> void:
	var road := Fixtures.loft({collider = SplinelayLoft.COLLIDER_HULLS})
	var spline := Fixtures.spline(self, Fixtures.winding(), {lofts = [road]})
	var place := spline.sample_transform(9).origin
	var hit := await cast_ray(place + Vector3.UP, place + Vector3.DOWN)
	check_near(hit.position, place, "the hit", 0.05)
	check(hit.collider.shape_owner_get_shape(0, 0) is ConvexPolygonShape3D, "it is convex")


func test_a_scene_without_hulls_is_named() -> void:
	var fence := Fixtures.layer({mesh_hulls = _scene({"Collider": 1})})
	check_warning(
		Fixtures.spline(self, Fixtures.straight(9), {layers = [fence]}), "layers[0]: mesh_hulls"
	)


## Boxes as long and high as a panel, by their names and widths.
func _scene(widths: Dictionary) -> PackedScene:
	var root := Node3D.new()
	for title: String in widths:
		var box := {name = title, mesh = BoxMesh.new(), scale = Vector3(2, 1, widths[title])}
		root.add_child(Fixtures.with(MeshInstance3D.new(), box))
		root.get_child(-1).owner = root
	return Fixtures.scene_of(root)


func _check_depths(physics: float, sight: float) -> void:
	for case: Array in [[PHYSICS, physics], [SIGHT, sight]]:
		var hit := await cast_ray(Vector3(5, 0, 5), Vector3(5, 0, -5), false, case[0])
		check_near(
			hit.get("position", Vector3.INF),
			Vector3(5, 0, case[1]),
			"the hit on layer %d" % case[0],
			0.03
		)
