extends Node3D
## Stands in for the Terrain3D node, with those of its documented members that the adapter uses.

const SIDE := 128

var data := Data.new()
var collision := Collision.new()
var region_size := SIDE
var vertex_spacing := 2.0


class Collision:
	var build_count := 0

	func is_enabled() -> bool:
		return true

	func build() -> void:
		build_count += 1


class Data:
	signal height_maps_changed
	signal control_maps_changed

	const Region := preload("res://tests/support/terrain_3d_mock_region.gd")

	var regions: Dictionary[Vector2i, Region] = {}
	var region_locations: Array[Vector2i]:
		get:
			return regions.keys()
	## This has the heights that the renderer was last given, by location.
	var drawn := {}
	var highest := 0.0

	func get_region(location: Vector2i) -> Region:
		return regions.get(location)

	func calc_height_range(_recursive := false) -> void:
		highest = -INF
		for region: Region in regions.values():
			highest = maxf(highest, region.height_range.y)

	func update_maps(_map_type := 3, all_regions := true, _generate_mipmaps := false) -> void:
		for location in regions:
			if all_regions or regions[location].edited:
				drawn[location] = regions[location].height_map.get_data()
				height_maps_changed.emit()
				control_maps_changed.emit()


## `height` takes the world's X and Z.
func add_region(location: Vector2i, height: Callable) -> void:
	var region := Data.Region.new()
	region.height_map = Image.create_empty(SIDE, SIDE, false, Image.FORMAT_RF)
	for row in SIDE:
		for column in SIDE:
			var place := (location * SIDE + Vector2i(column, row)) * vertex_spacing
			region.height_map.set_pixel(column, row, Color(height.call(place.x, place.y), 0, 0))
	# The base texture is 31 and the overlay 30, with the autoshader. As a float, that is a NaN.
	var control := PackedInt32Array()
	control.resize(SIDE * SIDE)
	control.fill(31 << 27 | 30 << 22 | 1)
	region.control_map = Image.create_from_data(
		SIDE, SIDE, false, Image.FORMAT_RF, control.to_byte_array()
	)
	data.regions[location] = region
	data.update_maps()


func height_at(x: float, z: float) -> float:
	return _region_at(x, z).height_map.get_pixelv(_pixel_at(x, z)).r


func control_at(x: float, z: float) -> int:
	var pixel := _pixel_at(x, z)
	return _region_at(x, z).control_map.get_data().decode_u32(4 * (pixel.y * SIDE + pixel.x))


## Raises one sample as a brush would, and returns the regions that an undo would put back.
func sculpt(x: float, z: float, rise: float) -> Dictionary:
	var before := copy_regions()
	_region_at(x, z).height_map.set_pixelv(_pixel_at(x, z), Color(height_at(x, z) + rise, 0, 0))
	data.update_maps()
	return before


## Terrain3D's copies for undo have the maps, but no metadata.
func copy_regions() -> Dictionary:
	var copies := {}
	for location in data.regions:
		copies[location] = Data.Region.new()
		copies[location].height_map = data.regions[location].height_map.duplicate()
		copies[location].control_map = data.regions[location].control_map.duplicate()
	return copies


func put_regions(regions: Dictionary) -> void:
	data.regions.assign(regions)
	data.update_maps()


## The bytes of all maps.
func picture() -> Array:
	return data.regions.values().map(
		func(one: Resource) -> Array: return [one.height_map.get_data(), one.control_map.get_data()]
	)


func _region_at(x: float, z: float) -> Resource:
	return data.regions[Vector2i((Vector2(x, z) / vertex_spacing / SIDE).floor())]


func _pixel_at(x: float, z: float) -> Vector2i:
	return Vector2i((Vector2(x, z) / vertex_spacing).posmod(SIDE))
