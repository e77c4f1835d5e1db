@tool
extends RefCounted
## Writes shaped tiles into one Terrain3DRegion, and keeps what they replaced.
##
## The base is the region's maps with the replaced samples put back. Those are in the region's
## metadata, so that they are saved in one file with the maps and cannot get out of step.

const META := &"_splinelay_base"
const TILE_SIDE := 64
## These are the values of Terrain3DRegion.MapType.
const HEIGHT := 0
const CONTROL := 1
const MOST_STATES := 256

var region: Resource
## The region had this many pixels each way when it was first seen.
var side: int
## By a tile's first pixel, and then by map: each replaced sample's index, followed by its bits.
var _replaced := {}
## This is the hash of the maps as this object last left them.
var _state := 0
## Terrain3D's undo brings back earlier maps without metadata. This has `_replaced` by their hash.
var _history := {}


func _init(first: Resource) -> void:
	region = first
	side = region.get_map(HEIGHT).get_width()
	var saved: Variant = region.get_meta(META, {})
	for corner: Variant in saved if saved is Dictionary else {}:
		if _is_sound(corner, saved[corner]):
			_replaced[corner] = saved[corner]
		else:
			push_warning(
				"Some base heights in %s are damaged, and are lost." % region.resource_path
			)
	_state = _hash_maps()


## Takes over what Terrain3D's tools or a script did, and says whether the maps had changed.
func catch_up(current: Resource) -> bool:
	region = current
	var state := _hash_maps()
	var has_changed := state != _state
	if has_changed:
		_history[_state] = _replaced
		_replaced = _history.get_or_add(state, _replaced)
		_state = state
		while _history.size() > MOST_STATES:
			_history.erase(_history.keys()[0])
	_store()
	return has_changed


## Gives the first pixel of each tile that differs from the base.
func shaped_tiles() -> Array:
	return _replaced.keys()


func base_heights() -> Image:
	var heights: Image = region.get_map(HEIGHT).duplicate()
	for corner: Vector2i in _replaced:
		_put(heights, corner, base_tile(HEIGHT, corner))
	return heights


## Gives the bits of a tile's samples as they are without splines.
func base_tile(map: int, corner: Vector2i) -> PackedInt32Array:
	var samples := _tile(map, corner)
	if corner in _replaced:
		var pairs: PackedInt32Array = _replaced[corner][map]
		for at in range(0, pairs.size(), 2):
			samples[pairs[at]] = pairs[at + 1]
	return samples


## `maps` has the bits of the tile's heights and of its control map. Returns false if they are there
## already. Call finish() after the last tile that was written.
func write(corner: Vector2i, maps: Array[PackedInt32Array]) -> bool:
	if maps[HEIGHT] == _tile(HEIGHT, corner) and maps[CONTROL] == _tile(CONTROL, corner):
		return false
	var record := []
	for map: int in [HEIGHT, CONTROL]:
		record.append(_differences(base_tile(map, corner), maps[map]))
		_put(region.get_map(map), corner, maps[map])
	# The history shares the old dictionary.
	_replaced = _replaced.duplicate()
	_replaced[corner] = record
	if record[HEIGHT].is_empty() and record[CONTROL].is_empty():
		_replaced.erase(corner)
	return true


func finish() -> void:
	_state = _hash_maps()
	_store()
	region.calc_height_range()
	region.modified = true


func _store() -> void:
	region.set_meta(META, _replaced if _replaced else null)


func _hash_maps() -> int:
	return hash(region.get_map(HEIGHT).get_data()) << 31 ^ hash(region.get_map(CONTROL).get_data())


## Samples are handled as bits, because the control map's are not numbers.
func _tile(map: int, corner: Vector2i) -> PackedInt32Array:
	var image: Image = region.get_map(map)
	return image.get_region(Rect2i(corner, Vector2i.ONE * TILE_SIDE)).get_data().to_int32_array()


func _put(image: Image, corner: Vector2i, samples: PackedInt32Array) -> void:
	var bytes := samples.to_byte_array()
	var tile := Image.create_from_data(TILE_SIDE, TILE_SIDE, false, Image.FORMAT_RF, bytes)
	image.blit_rect(tile, Rect2i(Vector2i.ZERO, tile.get_size()), corner)


func _differences(base: PackedInt32Array, shaped: PackedInt32Array) -> PackedInt32Array:
	var pairs := PackedInt32Array()
	for index in base.size() if base != shaped else 0:
		if base[index] != shaped[index]:
			pairs.append(index)
			pairs.append(base[index])
	return pairs


func _is_sound(corner: Variant, record: Variant) -> bool:
	var whole := Rect2i(0, 0, side, side)
	if corner is not Vector2i or corner % TILE_SIDE != Vector2i.ZERO or not whole.has_point(corner):
		return false
	return record is Array and record.size() == 2 and record.all(_are_pairs)


func _are_pairs(pairs: Variant) -> bool:
	if pairs is not PackedInt32Array or pairs.size() % 2 != 0:
		return false
	for at in range(0, pairs.size(), 2):
		if pairs[at] < 0 or pairs[at] >= TILE_SIDE * TILE_SIDE:
			return false
	return true
