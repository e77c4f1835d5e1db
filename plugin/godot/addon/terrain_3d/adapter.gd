@tool
@icon("../splinelay_terrain_3d.svg")
class_name SplinelayTerrain3DAdapter
extends Node
## Lets splines shape a terrain of the Terrain3D add-on. Make it a child of the Terrain3D node.
##
## The splines read the ground from Terrain3D's data, so they need no collision in the editor. Each
## region keeps the heights that they replaced, so moving or deleting a road restores the land.

const KeptRegion := preload("kept_region.gd")

const MOST_SAMPLES := 8192 * 8192
## This is Terrain3DRegion.TYPE_MAX, which stands for all maps.
const ALL_MAPS := 3
# These are the fields of a sample of Terrain3D's control map.
const AUTOSHADER_BIT := 1
const HOLE_BIT := 1 << 2
const BLEND_SHIFT := 14
const OVERLAY_SHIFT := 22
const PAINT_BITS := 0x1F << OVERLAY_SHIFT | 0xFF << BLEND_SHIFT | AUTOSHADER_BIT
const TEXTURE_COUNT := 32

## Off gives Terrain3D its base back. Turn it off before you delete this node or change the
## region size, and to sculpt the land under a road.
@export var enabled := true:
	set(value):
		enabled = value
		_must_lend = true
## The id of Terrain3D's texture for each [member SplinelayPaint.label]. A paint becomes the overlay
## texture, with its weight as the blend. Where several meet, the strongest counts.
@export var paint_textures: Dictionary[String, int] = {}:
	set(value):
		paint_textures = value
		_must_lend = true

var _level: SplinelayLevel
var _terrain: Node3D
## This is the Terrain3DData, which Terrain3D replaces when its directory changes.
var _data: Object
## This is what _read_layout() gave when the heights were lent.
var _layout := []
## The keys are the regions' locations.
var _regions: Dictionary[Vector2i, KeptRegion] = {}
## This is the location of the region with the grid's first sample.
var _first_region := Vector2i.ZERO
var _problem := ""
var _must_lend := true
var _may_be_sculpted := false
var _has_dirty_tiles := false
## The regions that were read anew, whose shaped tiles the level may know nothing of.
var _unchecked: Dictionary[Vector2i, bool] = {}


func _enter_tree() -> void:
	_terrain = get_parent() as Node3D
	if not _terrain or "data" not in _terrain or "vertex_spacing" not in _terrain:
		_terrain = null
		_report("Make this node a child of a Terrain3D.")
		return
	_level = SplinelayLevel.of(_terrain.get_world_3d())
	_level.terrain_changed.connect(_on_terrain_changed)
	_level.terrain_removed.connect(_on_terrain_removed)
	# Splines are first built once their whole scene has entered, so they find the ground.
	_lend()


func _exit_tree() -> void:
	if _level:
		_level.terrain_changed.disconnect(_on_terrain_changed)
		_level.terrain_removed.disconnect(_on_terrain_removed)
		_level.remove_terrain(_terrain)
	_level = null


func _process(_delta: float) -> void:
	if not _level or _is_in_a_stroke():
		return
	if _must_lend or _read_layout() != _layout:
		_lend()
	elif _may_be_sculpted:
		_take_sculpting()
	elif _has_dirty_tiles or _unchecked:
		_show_changes()


func _get_configuration_warnings() -> PackedStringArray:
	return get_warnings()


## Gives the warnings that the editor shows on this node.
func get_warnings() -> PackedStringArray:
	return [_problem] if _problem else []


## Says whether a change has yet to reach Terrain3D, or its sculpting the splines.
func is_updating() -> bool:
	var has_work := _must_lend or _may_be_sculpted or _has_dirty_tiles or not _unchecked.is_empty()
	return _level != null and (has_work or _read_layout() != _layout)


func _on_terrain_changed() -> void:
	_has_dirty_tiles = true


func _on_terrain_removed() -> void:
	_must_lend = _must_lend or not _problem.is_empty()


func _on_maps_changed() -> void:
	_may_be_sculpted = true


## Gives all that the grid depends on.
func _read_layout() -> Array:
	var data: Object = _terrain.data
	if not data:
		return [0]
	var locations: Array = data.region_locations.duplicate()
	locations.sort()
	return [data.get_instance_id(), _terrain.vertex_spacing, _terrain.region_size, locations]


## A brush marks its regions as edited until it is lifted. Writing meanwhile would spoil its undo.
func _is_in_a_stroke() -> bool:
	var is_edited := func(kept: KeptRegion) -> bool: return kept.region.edited
	return Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) and _regions.values().any(is_edited)


func _lend() -> void:
	_must_lend = false
	_may_be_sculpted = false
	_layout = _read_layout()
	_find_regions()
	var problem := _lend_regions() if enabled else ""
	if problem or not enabled:
		_level.remove_terrain(_terrain)
	_report(problem)


func _find_regions() -> void:
	var earlier := _regions
	_regions = {}
	_unchecked = {}
	if not is_instance_valid(_data) or _data != _terrain.data:
		earlier = {}
		_data = _terrain.data
	if not _data:
		return
	for changed: Signal in [_data.height_maps_changed, _data.control_maps_changed]:
		if not changed.is_connected(_on_maps_changed):
			changed.connect(_on_maps_changed)
	for location: Vector2i in _data.region_locations:
		var region: Resource = _data.get_region(location)
		var kept: KeptRegion = earlier.get(location)
		if kept and kept.side == _terrain.region_size:
			kept.catch_up(region)
		else:
			kept = KeptRegion.new(region)
		_regions[location] = kept
		_unchecked[location] = true


## Returns what is wrong, or an empty text.
func _lend_regions() -> String:
	if _regions.is_empty():
		return "The Terrain3D has no regions."
	for label in paint_textures:
		if paint_textures[label] < 0 or paint_textures[label] >= TEXTURE_COUNT:
			return 'paint_textures: the id of "%s" must be from 0 to 31.' % label
	var side: int = _terrain.region_size
	var extent := Rect2i(_regions.keys()[0], Vector2i.ONE)
	for location in _regions:
		extent = extent.merge(Rect2i(location, Vector2i.ONE))
	var size := extent.size * side
	if size.x * size.y > MOST_SAMPLES:
		return "The regions span %s samples, which is more than 8,192 × 8,192." % size

	_first_region = extent.position
	var base := Image.create_empty(size.x, size.y, false, Image.FORMAT_RF)
	base.fill(Color(NAN, 0, 0))
	for location in _regions:
		var heights := _regions[location].base_heights()
		base.blit_rect(heights, Rect2i(0, 0, side, side), _first_sample_of(location))
	var spacing: float = _terrain.vertex_spacing
	var origin := Vector3(_first_region.x, 0, _first_region.y) * side * spacing
	var grid := Transform3D(Basis.from_scale(Vector3(spacing, 1, spacing)), origin)
	return _level.lend_terrain(_terrain, grid, size.x, base.get_data().to_float32_array())


func _first_sample_of(location: Vector2i) -> Vector2i:
	return (location - _first_region) * int(_terrain.region_size)


func _is_lent() -> bool:
	return _level.get_terrain_lender() == _terrain


func _take_sculpting() -> void:
	_may_be_sculpted = false
	for location in _regions:
		var kept := _regions[location]
		if kept.catch_up(_data.get_region(location)):
			_unchecked[location] = true
			if _is_lent():
				var heights := kept.base_heights()
				var window := Rect2i(_first_sample_of(location), heights.get_size())
				_level.set_base_heights(window, heights.get_data().to_float32_array())


func _show_changes() -> void:
	var written: Dictionary[KeptRegion, bool] = {}
	var due := _take_due_tiles()
	for location: Vector2i in due:
		var kept := _regions[location]
		for corner: Vector2i in due[location]:
			if kept.write(corner, _shaped_maps(location, corner)):
				written[kept] = true
	if written.is_empty():
		return
	for kept in written:
		kept.finish()
		kept.region.edited = true
	_data.calc_height_range()
	_data.update_maps(ALL_MAPS, false)
	for kept in written:
		kept.region.edited = false
	# Those signals told only of what was just written.
	_may_be_sculpted = false
	if _terrain.collision and _terrain.collision.is_enabled():
		_terrain.collision.build()


## Gives a set of tiles' first pixels for each region's location.
func _take_due_tiles() -> Dictionary:
	var due := {}
	for location in _unchecked:
		for corner: Vector2i in _regions[location].shaped_tiles():
			due.get_or_add(location, {})[corner] = true
	for tile: Rect2i in _level.take_dirty_tiles() if _is_lent() else []:
		var side: int = _terrain.region_size
		var location := _first_region + tile.position / side
		if location in _regions:
			due.get_or_add(location, {})[tile.position % side] = true
	_unchecked = {}
	_has_dirty_tiles = false
	return due


## Gives the bits of a tile's heights and control map, which are the base if nothing is lent.
func _shaped_maps(location: Vector2i, corner: Vector2i) -> Array[PackedInt32Array]:
	var kept := _regions[location]
	var control := kept.base_tile(KeptRegion.CONTROL, corner)
	var window := Rect2i(_first_sample_of(location) + corner, Vector2i.ONE * KeptRegion.TILE_SIDE)
	var shaped := _level.shape_terrain([window], paint_textures.keys()) if _is_lent() else []
	if shaped.is_empty():
		return [kept.base_tile(KeptRegion.HEIGHT, corner), control]
	_paint(control, shaped[0].weights)
	var holes: PackedByteArray = shaped[0].holes
	for index in holes.size() if holes.has(1) else 0:
		control[index] |= holes[index] * HOLE_BIT
	return [shaped[0].heights.to_byte_array().to_int32_array(), control]


func _paint(control: PackedInt32Array, weights: Dictionary) -> void:
	var strongest := PackedByteArray()
	strongest.resize(control.size())
	for label: String in weights:
		var own: PackedByteArray = weights[label]
		var overlay := paint_textures[label] << OVERLAY_SHIFT
		for index in own.size() if own.count(0) < own.size() else 0:
			if own[index] > strongest[index]:
				strongest[index] = own[index]
				control[index] = control[index] & ~PAINT_BITS | overlay | own[index] << BLEND_SHIFT


func _report(problem: String) -> void:
	if problem and problem != _problem and not Engine.is_editor_hint():
		push_warning("%s: %s" % [name, problem])
	_problem = problem
	update_configuration_warnings()
