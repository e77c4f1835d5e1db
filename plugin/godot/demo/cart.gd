extends Node3D
## Drives along the road, by asking the spline where it is.

@export var road: Splinelay3D
## In metres a second.
@export var speed := 9.0

var _distance := 0.0


func _process(delta: float) -> void:
	_distance = wrapf(_distance + speed * delta, 0, road.get_length())
	transform = road.sample_transform(_distance).translated_local(Vector3(0, 0.6, 1.6))
