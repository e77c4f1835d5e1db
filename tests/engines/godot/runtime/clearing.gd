extends "res://tests/support/suite.gd"
## A side road, along Z at X = 10, opens a fence along X.


func test_the_gap_opens_in_either_order_and_closes_again() -> void:
	for road_first: bool in [true, false]:
		for in_background: bool in [false, true]:
			var road := _road(self) if road_first else null
			var fence := _fence(self)
			road = road if road else _road(self)
			fence.rebuild_in_background = in_background
			await _check_gap(fence, 10, "at first")
			road.get_parent().position.x = 14
			await settle(road)
			await _check_gap(fence, 14, "after the road moved")
			fence.get_parent().position.x = 8
			await _check_gap(fence, 14, "after the fence moved")
			road.get_parent().position.z = 100
			await settle(road)
			await _check_gap(fence, NAN, "after the road moved away")
			road.get_parent().position.z = 0
			await settle(road)
			await _check_gap(fence, 14, "after it came back")
			road.get_parent().free()
			await _check_gap(fence, NAN, "after it was freed")
			fence.get_parent().free()


func test_only_a_laid_road_of_a_higher_priority_clears() -> void:
	var fence := _fence(self)
	var road := _road(self)
	for property: String in ["enabled", "priority", "clearing"]:
		var earlier: Variant = road.get(property)
		road.set(property, {enabled = false, priority = 0}.get(property))
		await settle(road)
		await _check_gap(fence, NAN, "without " + property)
		road.set(property, earlier)
		await settle(road)
		await _check_gap(fence, 10, "with " + property)
	var path := road.get_parent()
	remove_child(path)
	await _check_gap(fence, NAN, "while the road is out of the tree")
	add_child(path)
	await _check_gap(fence, 10, "once it is back")
	fence.layers[0].cleared_by = SplinelayLayer.CLEARED_BY_NONE
	await _check_gap(fence, NAN, "in a layer that refuses")


func test_a_presets_priority_serves_a_node_without_one() -> void:
	var fence := _fence(self)
	var road := _road(self)
	road.preset = Fixtures.with(SplinelayPreset.new(), {priority = road.priority})
	road.priority = 0
	await settle(road)
	await _check_gap(fence, 10, "with the preset's priority")
	road.priority = -1
	await settle(road)
	await _check_gap(fence, NAN, "with the node's own")
	road.priority = 0
	road.use_own_priority = true
	await settle(road)
	await _check_gap(fence, NAN, "with the node's own zero")


func test_a_fence_that_moved_before_any_road_was_there() -> void:
	var fence := _fence(self)
	fence.get_parent().position.x = 4
	check(not fence.is_rebuilding(), "a move alone costs nothing")
	await get_tree().process_frame
	_road(self)
	await _check_gap(fence, 10, "in it")


func test_worlds_are_apart() -> void:
	var viewport: SubViewport = Fixtures.with(SubViewport.new(), {own_world_3d = true})
	add_child(viewport)
	var near := _fence(viewport)
	var far := _fence(self)
	_road(viewport)
	await _check_gap(near, 10, "in the road's world")
	await _check_gap(far, NAN, "in another")


func test_scatter_asks_which_points_are_cleared() -> void:
	var level := SplinelayLevel.of(get_world_3d())
	var points := PackedVector3Array([Vector3(12, 0, 0), Vector3(14, 0, 0), Vector3(12, 9, 0)])
	check_equal(level.are_cleared(points), PackedByteArray([0, 0, 0]), "with no road")
	var answers := [null]
	level.changed.connect(func() -> void: answers.append(level.are_cleared(points)))
	var road := _road(self)
	await get_tree().process_frame
	check_equal(answers[-1], PackedByteArray([1, 0, 0]), "beside and above the road")
	road.get_parent().position.x = 15.5
	await settle(road)
	check_equal(answers[-1], PackedByteArray([0, 1, 0]), "after it moved")
	check_equal(level.are_cleared([]), PackedByteArray(), "of no points")
	level.changed.disconnect(level.changed.get_connections()[0].callable)


func _fence(parent: Node) -> Splinelay3D:
	var layer := Fixtures.layer({fit = SplinelayLayer.FIT_STRETCH})
	return Fixtures.spline(parent, Fixtures.straight(20), {layers = [layer]})


func _road(parent: Node) -> Splinelay3D:
	var curve := Curve3D.new()
	curve.add_point(Vector3(0, 0, -20))
	curve.add_point(Vector3(0, 0, 20))
	var clearing := Fixtures.with(SplinelayClearing.new(), {generated_width = 4, width = 6})
	var holder := Node3D.new()
	var road := Fixtures.spline(holder, curve, {clearing = clearing, priority = 1})
	var path: Path3D = road.get_parent()
	holder.remove_child(path)
	holder.free()
	path.position.x = 10
	parent.add_child(path)
	return road


## `middle` is in the world, and NaN for no gap.
func _check_gap(fence: Splinelay3D, middle: float, when: String) -> void:
	await settle(fence)
	var found := Fixtures.origins_of(fence)
	var wanted := []
	for panel in 10:
		var x: float = fence.get_parent().position.x + 1 + 2 * panel
		if not absf(x - middle) < 2:
			wanted.append(x)
	check_equal(found.size(), wanted.size(), "the number of panels " + when)
	for index in mini(found.size(), wanted.size()):
		check_near(found[index], Vector3(wanted[index], 0, 0), "a panel " + when, 0.02)
