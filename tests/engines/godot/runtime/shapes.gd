extends "res://tests/support/suite.gd"
## The shape stack, copying and aligning.

var _curve := Fixtures.winding()
var _spline: Splinelay3D


func _ready() -> void:
	_spline = Fixtures.spline(self, _curve, {layers = [Fixtures.layer()]})


func test_steps_are_in_metres_and_leave_the_curve_alone() -> void:
	var before := Fixtures.picture_of(_spline)
	var ellipse: SplinelayEllipseStep = Fixtures.with(
		SplinelayEllipseStep.new(), {radius = Vector2(20, 10)}
	)
	_spline.shape_steps = [null, ellipse]
	await settle(_spline)
	check_near(_spline.sample_transform(0).origin, Vector3(20, 0, 0), "the start")
	check_near(
		_spline.sample_transform(_spline.get_length() / 4).origin.abs(),
		Vector3(0, 0, 10),
		"a quarter"
	)
	check(_spline.is_closed() and _curve.point_count == 4, "the curve stays")
	_spline.shape_steps = [
		Fixtures.with(SplinelayLineStep.new(), {direction = Vector3(0, 3, 4), step = 1})
	]
	await settle(_spline)
	check_near(_spline.sample_transform(5).origin, Vector3(0, 3, 4), "a line")
	_spline.shape_steps[0].enabled = false
	await settle(_spline)
	check(Fixtures.picture_of(_spline) == before, "a step that is off does nothing")
	check_equal(_spline.point_ids, PackedInt64Array([1, 2, 3, 4]), "the curve's ids")


func test_every_step_applies_as_it_was_previewed() -> void:
	var types := ClassDB.get_inheriters_from_class("SplinelayShapeStep")
	check(types.size() >= 14, "there is a class for each kind")
	for type in types:
		var spline := Fixtures.spline(
			self, Fixtures.winding(), {shape_steps = [ClassDB.instantiate(type)]}
		)
		var frames := _frames_of(spline)
		check(
			spline.apply_steps() and spline.rebuild() and spline.shape_steps.is_empty(),
			type + " applies"
		)
		_check_frames(_frames_of(spline), frames, type)


func test_a_ground_step_casts_rays() -> void:
	add_child(Fixtures.slab(Vector3(0, -3, 0)))
	await get_tree().physics_frame
	_spline.shape_steps = [Fixtures.with(SplinelayGroundStep.new(), {lift = 0.5})]
	check(_spline.apply_steps(), "it applies")
	check_near(_spline.get_parent().curve.get_point_position(2), Vector3(30, -2.5, -2), "a point")


func test_a_bad_step_changes_nothing() -> void:
	var before := Fixtures.picture_of(_spline)
	_spline.shape_steps = [
		null, Fixtures.with(SplinelayEllipseStep.new(), {radius = Vector2(-1, 5)})
	]
	await settle(_spline)
	check_warning(_spline, "shape_steps[1]: radius")
	check(not _spline.apply_steps() and not _spline.copy_shape_from(null), "it is refused")
	check(
		Fixtures.picture_of(_spline) == before and _spline.get_parent().curve == _curve, "all stays"
	)


func test_copying_and_aligning() -> void:
	var other := Fixtures.spline(self, Fixtures.straight(9), {})
	other.get_parent().transform = Transform3D(Basis(Vector3.UP, 1), Vector3(-30, 2, 5))
	check(other.align_end_to(_spline) and other.rebuild(), "it aligns")
	_check_frames([_frames_of(other)[-1]], [_frames_of(_spline)[0]], "the end")
	check(other.copy_shape_from(_spline) and other.rebuild(), "it copies")
	_check_frames(_frames_of(other), _frames_of(_spline), "the copy")


func test_a_spline_from_unreal_is_pasted_where_it_was() -> void:
	var text := """Begin Object Name=Path
		SplineCurves=(Position=(Points=((),(OutVal=(X=300,Y=400)))))
		RelativeLocation=(Z=50)
		End Object"""
	_spline.get_parent().position = Vector3(7, 8, 9)
	check(not _spline.paste_unreal_spline("hello"), "other text is refused")
	check(_spline.get_parent().curve == _curve, "the curve stays")
	check(_spline.paste_unreal_spline(text) and _spline.rebuild(), "it pastes")
	check_near(_frames_of(_spline)[0].origin, Vector3(0, 0.5, 0), "the start")
	check_near(_frames_of(_spline)[-1].origin, Vector3(3, 0.5, 4), "the end")


func _frames_of(spline: Splinelay3D) -> Array:
	var frames := []
	for step in 38:
		frames.append(
			spline.get_path_transform() * spline.sample_transform(spline.get_length() * step / 37)
		)
	return frames


func _check_frames(found: Array, wanted: Array, what: String) -> void:
	for index in found.size():
		check_near(found[index].origin, wanted[index].origin, "a place of " + what, 0.01)
		check_near(found[index].basis.y, wanted[index].basis.y, "the up of " + what, 0.01)
