extends RefCounted
## Asks `splinelay layout` for its report of a scene.


static func layout_of(file: String) -> Dictionary:
	var output := []
	if OS.execute(OS.get_environment("SPLINELAY"), ["layout", file], output) != 0:
		OS.execute(OS.get_environment("SPLINELAY"), ["layout", file], output, true)
		push_error("Failed: the command refused the scene: %s" % output[-1])
	return JSON.parse_string(output[0])


static func layout_of_text(scene: String) -> Dictionary:
	var file := ProjectSettings.globalize_path("res://case.toml")
	FileAccess.open(file, FileAccess.WRITE).store_string(scene)
	return layout_of(file)


## Gives one of a report's positions in metres and Godot's axes.
static func place_of(position: Array) -> Vector3:
	return Vector3(position[0], position[2], position[1]) / 100


## Swapping two axes is a mirror, so a rotation's axis swaps and its angle changes sign.
static func transform_of(piece: Dictionary) -> Transform3D:
	var turn := Quaternion(
		-piece.rotation[0], -piece.rotation[2], -piece.rotation[1], piece.rotation[3]
	)
	var size := Vector3(piece.scale[0], piece.scale[2], piece.scale[1])
	var where := place_of(piece.position)
	return Transform3D(Basis(turn.normalized()) * Basis.from_scale(size), where)
