extends "res://tests/support/suite.gd"
## An avenue of round trees in one cell, laid by two splines.

const MIDDLE := Vector3(32, 3, 32)

var _camera: Camera3D = Fixtures.with(Camera3D.new(), {fov = 5, far = 2000})
var _trees: SplinelayLayer
var _rows: Array[Splinelay3D] = []


func _ready() -> void:
	var crown := {radius = 2.5, height = 6, material = Fixtures.paint(Color.GREEN)}
	var tree := {
		mesh = Fixtures.with(SphereMesh.new(), crown),
		mesh_pivot = SplinelayLayer.PIVOT_BASE,
		random = Fixtures.with(SplinelayRandom.new(), {scale_uniform = Vector2(0.6, 1.2)}),
		step = 9,
		collision = SplinelayLayer.COLLISION_NONE
	}
	_trees = Fixtures.layer(tree)
	for side: float in [26, 38]:
		_rows.append(Fixtures.spline(self, Fixtures.straight(30), {layers = [_trees]}))
		_rows[-1].get_parent().position = Vector3(18, 0, side)
	add_child(_camera)
	add_child(Fixtures.with(DirectionalLight3D.new(), {rotation = Vector3(-1.2, 0, 0)}))


func test_billboards_have_the_trees_outlines_in_one_draw_call() -> void:
	for degrees: int in [0, 50, 170]:
		_look_from(Vector3(0, 10, 400).rotated(Vector3.UP, deg_to_rad(degrees)))
		_trees.far = false
		var near := await _outline("near_%d" % degrees)
		_trees.far = true
		var far := await _outline("far_%d" % degrees)
		check_equal(_drawn(), [1, 16], "the draw calls and triangles")
		var both := near.size() + far.size() - near.merged(far).size()
		var overlap := float(both) / (near.size() + far.size() - both)
		print("  the outlines overlap by %.1f%% at %d°" % [100 * overlap, degrees])
		check(near.size() > 1000 and overlap >= 0.8, "the outlines overlap")


func test_a_cell_swaps_whole_and_follows_its_splines() -> void:
	_trees.far = true
	for distance: int in range(170, 240, 10):
		_look_from(Vector3(0, 0, distance))
		await _outline()
		check(_drawn() == [1, 16] or _drawn() == [2, 8 * 4224], "%s is near or far" % [_drawn()])
		if distance == 170:
			check_equal(_drawn()[0], 2, "the draw calls from near")
	_rows[0].hide()
	await _outline()
	check_equal(_drawn(), [1, 8], "what is drawn with one row hidden")
	_rows[1].free()
	_rows.pop_back()
	check_equal(await _outline(), {}, "what is left")


func _look_from(offset: Vector3) -> void:
	_camera.look_at_from_position(MIDDLE + offset, MIDDLE)


## The green pixels.
func _outline(picture := "") -> Dictionary:
	for row in _rows:
		await settle(row)
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	if picture:
		image.save_png(OS.get_environment("SCREENSHOTS").path_join(picture + ".png"))
	var pixels := {}
	for y in image.get_height():
		for x in image.get_width():
			var color := image.get_pixel(x, y)
			if color.g > color.r + 0.2:
				pixels[Vector2i(x, y)] = true
	return pixels


func _drawn() -> Array:
	return [Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME].map(
		func(what: int) -> int:
			return get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, what)
	)
