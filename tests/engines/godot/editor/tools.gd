@tool
extends "driver.gd"
## The add-on's own tools in the viewport.

const MAP := "res://hill.map"
## Where to click in the colour picker: on its bar of hues, and then in its square.
const BRIGHT_RED: Array[Vector2i] = [Vector2i(290, 25), Vector2i(240, 30)]


func test_drag_a_zones_end() -> void:
	var road: Splinelay3D = _scene.get_node("Route/Road")
	var stretch := road.zones[0].ranges[0]
	await _select(road)
	var saved := await _save()
	var before := Fixtures.picture_of(road)
	var ends := road.get_range_ends(stretch)
	var goal := road.get_point_distance(2) + 6

	await _drag(_along(road, ends[0]), _along(road, goal))
	_check(Fixtures.picture_of(road) != before, "the rail follows while the button is down")
	_screenshot("zones")
	_send_button(_along(road, goal), false)
	await _settle()
	var moved := road.get_range_ends(stretch)
	_check(absf(moved[0] - goal) < 0.3 and moved[1] == ends[1], "the ends are at %s" % moved)
	_check(
		stretch.begin_station == SplinelayRange.STATION_POINT and stretch.begin_point == 2,
		"it is pinned to the nearest point"
	)
	await _press(KEY_Z, true)
	_check(await _save() == saved, "undo brings back the file")

	await _drag(_along(road, ends[1]), _along(road, ends[1] + 8))
	_check(absf(road.get_range_ends(stretch)[1] - ends[1] - 8) < 0.3, "the other end moves")
	await _press(KEY_ESCAPE, false)
	_send_button(_along(road, ends[1] + 8), false)
	await _settle()
	_check(Fixtures.picture_of(road) == before, "Escape ends the drag")


func test_hide_and_nudge_a_piece() -> void:
	var panels := _fence.layers[0]
	panels.label = ""
	await _select(_fence)
	var saved := await _save()
	var before := Fixtures.origins_of(_fence)
	await _click_button("Pick Pieces")
	var grip := _fence.sample_transform(_fence.get_length() - 15).origin + Vector3(0, 0.6, 0)
	await _click(_on_screen(grip))
	_check(_fence.piece_overrides.is_empty(), "a click changes nothing")
	await _click_button("Hide")
	var gone := before.filter(_is_not_in.bind(Fixtures.origins_of(_fence)))
	_check(gone.size() == 1 and gone[0].distance_to(grip) < 2, "%s is hidden" % [gone])
	_check(panels.label == "Layer 1", "the layer is given a label")
	await _press(KEY_Z, true)
	_check(Fixtures.origins_of(_fence) == before and await _save() == saved, "undo shows it again")

	var shift := Vector3(-3, 0, 2)
	await _drag(_on_screen(grip), _on_screen(grip + shift))
	_send_button(_on_screen(grip + shift), false)
	await _settle()
	_screenshot("pieces")
	var moved := Fixtures.origins_of(_fence).filter(_is_not_in.bind(before))
	_check(
		moved.size() == 1 and moved[0].distance_to(gone[0] + shift) < 0.3,
		"%s follows the mouse from %s" % [moved, gone]
	)
	_check("SplinelayPieceOverride" in await _save(), "the nudge is saved")
	await _click_button("Inspect")
	_check(_editor_of("ordinal") != null, "the override opens in the inspector")
	await _click_button("Reset")
	_check(Fixtures.origins_of(_fence) == before, "it is reset")
	for _step in 2:
		await _press(KEY_Z, true)
	_check(await _save() == saved, "undo takes back each step")
	await _click_button("Pick Pieces")
	panels.label = "Panels"


func test_paint_a_control_point() -> void:
	var hill: SplinelayPatches3D = _scene.get_node("Hill")
	var text := FileAccess.get_file_as_string(MAP)
	await _look_at(hill.position + Vector3(40, 0, -8))
	await _select(hill)
	# The last column of the first patch is the first of the second.
	var place := hill.global_transform * hill.get_point_positions(1)[1]
	var earlier := hill.get_point_colors(1)[1]
	var seen := _color_near(place)
	await _click(_on_screen(place))
	var picker: ColorPickerButton = _toolbar_of("Save Map").get_child(0)
	_check(picker.color.is_equal_approx(earlier), "the picker has the point's colour")
	await _click(picker.get_global_rect().get_center())
	for pixel in BRIGHT_RED:
		await _click(picker.get_popup().position + pixel)
	_check(_color_near(place).r > seen.r + 0.1, "the blend shows while the picker is open")
	_screenshot("paint")
	var hex: LineEdit = (
		picker.get_picker().find_children("*", "LineEdit", true, false).filter(_is_hex)[0]
	)
	await _click(Vector2(picker.get_popup().position) + hex.get_global_rect().get_center())
	await _press(KEY_A, true)
	for character in "ff0000":
		var typed := {
			keycode = OS.find_keycode_from_string(character),
			unicode = ord(character),
			pressed = true
		}
		Input.parse_input_event(Fixtures.with(InputEventKey.new(), typed))
		# The editor shows no tooltip while a key is down.
		typed.pressed = false
		Input.parse_input_event(Fixtures.with(InputEventKey.new(), typed))
	await _press(KEY_ENTER, false)
	var painted := [hill.get_point_colors(0)[21], hill.get_point_colors(1)[1]]
	_check(painted == [Color.RED, Color.RED], "both patches have %s" % [painted])

	await _press(KEY_Z, true)
	_check(hill.get_point_colors(1)[1] == earlier and not hill.is_modified(), "undo takes it back")
	await _press(KEY_Z, true, true)
	_check(FileAccess.get_file_as_string(MAP) == text, "the map is as it was until it is saved")
	await _click_button("Save Map")
	_check(FileAccess.get_file_as_string(MAP).count(" 1 0 0 1 )") == 2, "the map is saved")
	await _press(KEY_Z, true)
	await _save()
	_check(FileAccess.get_file_as_string(MAP) == text, "saving the scene saves the map")
	await _look_at(Vector3.ZERO)


func test_poles_follow_the_ground() -> void:
	var hill: Node3D = _scene.get_node("Hill")
	var line: Splinelay3D = _scene.get_node("Line/Telegraph")
	var before := Fixtures.origins_of(line)
	_check(before[2].y > before[0].y + 1, "the poles stand on the hill: %s" % [before])
	var undo := EditorInterface.get_editor_undo_redo()
	undo.create_action("Lift the hill", UndoRedo.MERGE_DISABLE, hill)
	undo.add_do_property(hill, "position", hill.position + Vector3.UP)
	undo.add_undo_property(hill, "position", hill.position)
	undo.commit_action()
	await _settle()
	_check(absf(Fixtures.origins_of(line)[2].y - before[2].y - 1) < 0.01, "they rise with it")
	await _press(KEY_Z, true)
	_check(Fixtures.origins_of(line) == before, "undo lowers them")

	var rock := Fixtures.slab(Vector3(12, 2, 20), 1)
	_scene.add_child(rock)
	await _settle()
	rock.get_child(0).position.y += 1
	SplinelayLevel.of(hill.get_world_3d()).ground_changed_everywhere()
	await _settle()
	# A pole is 5.4 m tall, and has its origin in its middle.
	_check(absf(Fixtures.origins_of(line)[0].y - 3 - 2.7) < 0.01, "one stands on a moved shape")
	rock.free()


func test_tick_an_override() -> void:
	var road: Splinelay3D = _scene.get_node("Route/Road")
	var before := Fixtures.picture_of(road)
	var override := SplinelayActorRowOverride.new()
	override.label = "Lamps"
	road.actor_row_overrides = [override]
	EditorInterface.edit_resource(override)
	await _frames(3)
	var box := _editor_of("enabled").get_global_rect()
	await _click(Vector2(box.position.x + 10, box.get_center().y))
	_check(override.enabled == false and Fixtures.picture_of(road) != before, "the lamps are off")
	_screenshot("override")
	await _press(KEY_Z, true)
	_check(override.enabled == null and Fixtures.picture_of(road) == before, "undo unticks it")
	road.actor_row_overrides = []


func test_preview_and_apply_steps() -> void:
	var path: Path3D = _fence.get_parent()
	var curve := path.curve
	var before := Fixtures.picture_of(_fence)
	await _select(_fence)
	_fence.shape_steps = [Fixtures.with(SplinelayPolygonStep.new(), {diameter = 20})]
	await _settle()
	var preview := Fixtures.origins_of(_fence)
	_check(is_equal_approx(_fence.get_length(), 60) and curve.point_count == 5, "it is a preview")
	await _unfold_to("shape_steps")
	_screenshot("steps")
	_press_in_inspector("Apply Steps")
	await _settle()
	_check(path.curve.point_count == 6 and _fence.shape_steps.is_empty(), "the steps are applied")
	_check(Fixtures.origins_of(_fence).size() == preview.size(), "the fence is as previewed")
	await _press(KEY_Z, true)
	_check(path.curve == curve and _fence.shape_steps.size() == 1, "one undo takes it back")
	_fence.shape_steps = []
	await _settle()
	_check(Fixtures.picture_of(_fence) == before, "the fence is as it was")


func _along(spline: Splinelay3D, distance: float) -> Vector2:
	return _on_screen(spline.get_path_transform() * spline.sample_transform(distance).origin)


func _is_not_in(origin: Vector3, origins: Array) -> bool:
	return origin not in origins


func _is_hex(field: LineEdit) -> bool:
	return (
		field.is_visible_in_tree() and field.text.length() >= 6 and field.text.is_valid_html_color()
	)


## Beside a control point's mark.
func _color_near(place: Vector3) -> Color:
	RenderingServer.force_draw()
	var pixel := Vector2i(_on_screen(place)) + Vector2i(-14, 0)
	return get_viewport().get_texture().get_image().get_pixelv(pixel)


func _button(title: String) -> Button:
	var screen := EditorInterface.get_editor_main_screen()
	for button: Button in screen.find_children("*", "Button", true, false):
		if button.text == title and button.is_visible_in_tree():
			return button
	return null


func _toolbar_of(title: String) -> Control:
	return _button(title).get_parent()


func _click_button(title: String) -> void:
	await _click(_button(title).get_global_rect().get_center())
