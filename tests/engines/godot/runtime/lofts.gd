extends "res://tests/support/suite.gd"


func test_a_profile_is_swept_in_metres() -> void:
	var verge := {label = "verge", material = Fixtures.paint(Color.GREEN, "grass")}
	var widen := Fixtures.with(SplinelayDrive.new(), {channel = "width"})
	var road := (
		Fixtures
		. loft(
			{
				profile =
				[
					Fixtures.profile_point(Vector2(-2, 0)),
					Fixtures.profile_point(Vector2(2, 0)),
					Fixtures.profile_point(Vector2(3, -1), {group = "verge", drives = [widen]})
				],
				groups = [Fixtures.with(SplinelayProfileGroup.new(), verge)],
				material = Fixtures.paint(Color.RED, "asphalt"),
				offset = Vector2(10, 5),
				u_size = 4,
				except_zones = ["ford"],
			}
		)
	)
	var properties := {
		lofts = [road],
		channels = [Fixtures.channel("width", {0: 1.5})],
		zones = [Fixtures.zone("ford", 16, 4)]
	}
	var spline := Fixtures.spline(self, Fixtures.straight(20), properties)
	var nodes := spline.get_generated_nodes()
	check_near(Fixtures.bounds_of(nodes).position, Vector3(0, 4, 8), "the least corner")
	check_near(Fixtures.bounds_of(nodes).end, Vector3(16, 5, 14.5), "the greatest")
	check_equal(spline.get_source(nodes[0]), road, "the source")
	var uvs: PackedVector2Array = Fixtures.visual_of(nodes[0]).mesh.surface_get_arrays(0)[
		Mesh.ARRAY_TEX_UV
	]
	check(is_equal_approx(Array(uvs).max().x, 4), "the texture repeats every 4 m")
	check_color(await color_from_above(Vector3(8, 5, 10)), Color.RED, "the road")
	check_color(await color_from_above(Vector3(8, 5, 13)), Color.GREEN, "the verge")


func test_rendering_and_collision_are_apart() -> void:
	var road := Fixtures.loft({material = Fixtures.paint(Color.RED), cast_shadows = false})
	var spline := Fixtures.spline(self, Fixtures.straight(20), {lofts = [road]})
	var place := Vector3(8, 0, 1)
	check_equal(Fixtures.visual_of(spline.get_generated_nodes()[0]).cast_shadow, 0, "the shadows")
	road.visible = false
	check(not (await color_from_above(place)).is_equal_approx(Color.RED), "it is not drawn")
	check_near(
		(await cast_ray(place + Vector3.UP, place + Vector3.DOWN)).normal, Vector3.UP, "the hit"
	)
	road.visible = true
	road.collision = SplinelayLoft.COLLISION_NONE
	check_color(await color_from_above(place), Color.RED, "the road")
	check_equal(await cast_ray(place + Vector3.UP, place + Vector3.DOWN), {}, "a hit")


func test_alpha_and_draw_order() -> void:
	var red := Fixtures.loft({material = _blending(Color.RED), opacity_fade = 4})
	var blue := Fixtures.loft({material = _blending(Color.BLUE)})
	Fixtures.spline(self, Fixtures.straight(20), {lofts = [red]})
	Fixtures.spline(self, Fixtures.straight(150), {lofts = [blue]})
	blue.draw_order = 1
	check_color(await color_from_above(Vector3(10, 0, 0)), Color.BLUE, "blue over red")
	red.draw_order = 2
	check_color(await color_from_above(Vector3(10, 0, 0)), Color.RED, "red over blue")
	check_color(await color_from_above(Vector3(2, 0, 0)), Color(0.5, 0, 0.5), "red, half faded")


func _blending(color: Color) -> Material:
	var blends := {
		vertex_color_use_as_albedo = true, transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	}
	return Fixtures.with(Fixtures.paint(color), blends)
