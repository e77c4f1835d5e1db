@tool
extends EditorNode3DGizmoPlugin
## Draws each zone as a band on the path, with a handle at each end of the node's own ranges.
## It also draws the path itself, if steps, the ground or an attached end move it off the curve.

const Marks := preload("marks.gd")
const RangeEnds := preload("range_ends.gd")

const BAND_WIDTH := 0.6
const BAND_STEP := 1.0
const MOST_BAND_STEPS := 256
const SEARCH_STEPS := 400
## A turn of the hue by the golden ratio keeps any number of zones apart.
const HUE_STEP := 0.618

var _preview := Marks.material(Color(1, 1, 1, 0.6))
## Of the range that is being dragged: what the properties that the drag has set were before it.
var _before := {}
## By the zone's place in the list: the materials of its band and of its name.
var _materials: Dictionary[int, Array] = {}


func _init() -> void:
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Splinelay Zones"


func _has_gizmo(node: Node3D) -> bool:
	return node is Splinelay3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var spline: Splinelay3D = gizmo.get_node_3d()
	var to_node := Marks.path_to_node(spline)
	if _leaves_its_curve(spline):
		gizmo.add_mesh(_band(spline, 0, spline.get_length()), _preview, to_node)
	var labels: Array[String] = []
	for stretch: Dictionary in spline.get_zone_parts():
		if not _is_drawn(spline, stretch.zone):
			continue
		if stretch.zone not in labels:
			labels.append(stretch.zone)
		var materials := _materials_of(labels.size() - 1)
		gizmo.add_mesh(_band(spline, stretch.from, stretch.to), materials[0], to_node)
		var middle := to_node * _frame_at(spline, (stretch.from + stretch.to) / 2).origin
		gizmo.add_mesh(_caption(stretch.zone), materials[1], Transform3D(Basis(), middle))

	var handles := PackedVector3Array()
	var ids := PackedInt32Array()
	var ranges := _own_ranges(spline)
	for index in ranges.size():
		var ends := spline.get_range_ends(ranges[index][1])
		for end in ends.size():
			handles.append(to_node * _frame_at(spline, ends[end]).origin)
			ids.append(2 * index + end)
	if handles:
		gizmo.add_handles(handles, get_material("handles", gizmo), ids)


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	var zone: SplinelayZone = _own_ranges(gizmo.get_node_3d())[id >> 1][0]
	return "%s of %s" % ["End" if id & 1 else "Start", zone.label]


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	var spline: Splinelay3D = gizmo.get_node_3d()
	var ends := spline.get_range_ends(_own_ranges(spline)[id >> 1][1])
	return "%.2f m" % ends[id & 1] if ends else ""


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, mouse: Vector2
) -> void:
	var spline: Splinelay3D = gizmo.get_node_3d()
	var stretch: SplinelayRange = _own_ranges(spline)[id >> 1][1]
	var distance := _distance_under(spline, camera, mouse)
	var changes := RangeEnds.moved(spline, stretch, id & 1 == 0, distance)
	for property: String in changes:
		_before.get_or_add(property, stretch.get(property))
		stretch.set(property, changes[property])
	spline.update_gizmos()


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, secondary: bool, _restore: Variant, cancel: bool
) -> void:
	var spline: Splinelay3D = gizmo.get_node_3d()
	var stretch: SplinelayRange = _own_ranges(spline)[id >> 1][1]
	if cancel:
		for property: String in _before:
			stretch.set(property, _before[property])
	elif _before:
		var undo := EditorInterface.get_editor_undo_redo()
		var title := "Move the " + _get_handle_name(gizmo, id, secondary)
		undo.create_action(title, UndoRedo.MERGE_DISABLE, spline)
		undo.force_fixed_history()
		for property: String in _before:
			undo.add_do_property(stretch, property, stretch.get(property))
			undo.add_undo_property(stretch, property, _before[property])
		undo.commit_action()
	_before = {}


## A town has hundreds of approaches, so only a selected road's show. The zone "approach" itself
## would lie under the other two.
func _is_drawn(spline: Splinelay3D, label: String) -> bool:
	var zones := spline.zones + spline.preset.zones if spline.preset else spline.zones
	var has_label := func(zone: SplinelayZone) -> bool: return zone and zone.label == label
	if not label.begins_with("approach") or zones.any(has_label):
		return true
	return label != "approach" and spline in EditorInterface.get_selection().get_selected_nodes()


func _leaves_its_curve(spline: Splinelay3D) -> bool:
	var preset := spline.preset
	if preset and (preset.shape_steps or preset.follow_ground and not spline.use_own_follow_ground):
		return true
	return spline.shape_steps or spline.follow_ground or spline.start_on or spline.end_on


func _materials_of(zone: int) -> Array:
	if zone not in _materials:
		var color := Color.from_hsv(fmod(0.12 + HUE_STEP * zone, 1), 0.7, 1)
		_materials[zone] = [Marks.material(Color(color, 0.65)), Marks.lettering(color)]
	return _materials[zone]


## Pairs of a zone and one of its ranges. A preset's are left out, since other paths share them.
static func _own_ranges(spline: Splinelay3D) -> Array[Array]:
	var pairs: Array[Array] = []
	for zone: SplinelayZone in spline.zones:
		for stretch: SplinelayRange in zone.ranges if zone else []:
			if stretch:
				pairs.append([zone, stretch])
	return pairs


static func _frame_at(spline: Splinelay3D, distance: float) -> Transform3D:
	var wraps := spline.is_closed() and spline.get_length() > 0
	return spline.sample_transform(fposmod(distance, spline.get_length()) if wraps else distance)


static func _band(spline: Splinelay3D, from: float, to: float) -> ArrayMesh:
	var steps := clampi(ceili((to - from) / BAND_STEP), 1, MOST_BAND_STEPS)
	var edges := PackedVector3Array()
	for step in steps + 1:
		var frame := _frame_at(spline, lerpf(from, to, float(step) / steps))
		var side := frame.basis.z.normalized() * BAND_WIDTH / 2
		edges.append_array([frame.origin - side, frame.origin + side])
	return Marks.mesh(Mesh.PRIMITIVE_TRIANGLE_STRIP, edges)


static func _caption(text: String) -> TextMesh:
	var caption := TextMesh.new()
	caption.text = text
	caption.depth = 0
	caption.pixel_size = 0.002
	caption.offset = Vector2(0, 18)
	return caption


## The place on the path that is nearest to the mouse on the screen, found coarsely and then finely.
static func _distance_under(spline: Splinelay3D, camera: Camera3D, mouse: Vector2) -> float:
	var to_world := spline.get_path_transform()
	var best := spline.get_length() / 2
	var reach := best
	for _pass in 2:
		var middle := best
		var least := INF
		for step in SEARCH_STEPS + 1:
			var distance := middle + reach * (2.0 * step / SEARCH_STEPS - 1)
			var place := to_world * spline.sample_transform(distance).origin
			if not camera.is_position_behind(place):
				var gap := camera.unproject_position(place).distance_to(mouse)
				if gap < least:
					least = gap
					best = clampf(distance, 0, spline.get_length())
		reach *= 2.0 / SEARCH_STEPS
	return best
