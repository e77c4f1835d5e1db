extends "res://tests/support/street_suite.gd"
## SplinelayJunction3D.


func test_it_changes_the_junction_that_it_is_on() -> void:
	Streets.crossroads(self)
	await settle_all()
	var plain := Streets.picture_of(self)
	var node := Streets.junction_node(self, {position = Vector3(2, 0, -3), has_kerb_radius = true})
	node.kerb_radius = 10
	node.material = Fixtures.paint(Color.RED, "cobbles")
	await settle_all()
	check_no_warnings(self)
	check_equal(materials_at(5.5, 5.5), ["cobbles"], "what lies inside the wider kerb")
	check_color(await color_from_above(Vector3(0.3, 0, 0.2)), Color.RED, "its colour")
	node.enabled = false
	await settle_all()
	check(not level.get_junctions() and not Streets.surfaces_in(self), "the roads pass through")
	check_no_warnings(self)
	node.free()
	await settle_all()
	check(Streets.picture_of(self) == plain, "the junction is as it was without the node")


func test_it_warns_while_it_is_near_no_junction() -> void:
	var node := Streets.junction_node(self, {material = Fixtures.paint(Color.RED, "cobbles")})
	await settle_all()
	check_warning(node, "changes no junction")
	var roads := Streets.crossroads(self)
	await settle_all()
	check_no_warnings(self)
	node.position.x = 25
	await settle_all()
	check_warning(node, "changes no junction")
	check_equal(materials_at(0.3, 0.2), ["asphalt"], "the material of the junction that it left")
	roads[1].get_parent().position.x = 25
	await settle_all()
	check_no_warnings(self)
	check_equal(materials_at(25.3, 0.2), ["cobbles"], "the material of one that came to it")


func test_a_bad_setting_keeps_the_last_good_ones() -> void:
	Streets.crossroads(self)
	var node := Streets.junction_node(self, {has_kerb_radius = true, kerb_radius = 2.0})
	await settle_all()
	var good := Streets.picture_of(self)
	node.kerb_radius = -1
	await settle_all()
	check_warning(node, "kerb_radius")
	check(Streets.picture_of(self) == good, "the junction stays")
	node.kerb_radius = 2
	node.mesh = ArrayMesh.new()
	await settle_all()
	check_warning(node, "without triangles")
	check(Streets.picture_of(self) == good, "the surface is generated")


func test_a_mesh_stands_in_for_the_surface() -> void:
	var roads := Streets.crossroads(self)
	var square: PlaneMesh = Fixtures.with(PlaneMesh.new(), {size = Vector2(20, 20)})
	square.material = Fixtures.paint(Color.BLUE, "square")
	var node := Streets.junction_node(self, {mesh = square})
	await settle_all()
	check_no_warnings(self)
	check_equal(materials_at(9, 9), ["square"], "what lies in its corner")
	check_color(await color_from_above(Vector3(9, 0, 9)), Color.BLUE, "its colour")
	_check_cuts([10, 10, 10, 10])
	square.size = Vector2(24, 24)
	await settle_all()
	_check_cuts([12, 12, 12, 12])
	var places := [Vector3(8, 0, 0), Vector3(0, 0, 8), Vector3(-8, 0, 0), Vector3(0, 0, -8)]
	node.sockets = places.map(
		func(place: Vector3) -> Object:
			return Fixtures.with(SplinelaySocket.new(), {position = place})
	)
	await settle_all()
	_check_cuts([8, 8, 8, 8])
	node.sockets = node.sockets.slice(1)
	await settle_all()
	var warnings := roads[0].get_warnings() + roads[1].get_warnings()
	check("for each arm" in "".join(warnings), "a missing socket is told of in %s" % warnings)


## Checks how far from the middle the arms are cut, from the nearest on.
func _check_cuts(wanted: Array) -> void:
	var arms: Array = level.get_junctions().values()[0].arms
	var cuts := arms.map(func(arm: Dictionary) -> int: return roundi(absf(arm.distance - 40)))
	cuts.sort()
	check_equal(cuts, wanted, "where the arms are cut")
