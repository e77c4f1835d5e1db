extends Resource
## Stands in for Terrain3DRegion. It has a file of its own, so that it can be saved.

@export var height_map: Image
@export var control_map: Image
@export var height_range := Vector2.ZERO

var edited := false
var modified := false


func get_map(map_type: int) -> Image:
	return [height_map, control_map][map_type]


func calc_height_range() -> void:
	var heights := height_map.get_data().to_float32_array()
	heights.sort()
	height_range = Vector2(heights[0], heights[-1])
