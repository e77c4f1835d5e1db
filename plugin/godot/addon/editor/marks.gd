@tool
extends RefCounted
## What the gizmos draw with. All of it shows through the scene.


static func material(color: Color, priority := 0) -> StandardMaterial3D:
	var made := StandardMaterial3D.new()
	made.albedo_color = color
	made.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	made.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	made.cull_mode = BaseMaterial3D.CULL_DISABLED
	made.no_depth_test = true
	made.disable_fog = true
	made.render_priority = priority
	return made


## For a mesh of points: squares of this many pixels, tinted by their colours.
static func dots(color: Color, pixels: float, priority: int) -> StandardMaterial3D:
	var made := material(color, priority)
	made.use_point_size = true
	made.point_size = pixels * EditorInterface.get_editor_scale()
	made.vertex_color_use_as_albedo = true
	made.vertex_color_is_srgb = true
	return made


## For text that faces the camera, at one size.
static func lettering(color: Color) -> StandardMaterial3D:
	var made := material(color, 1)
	made.billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED
	made.fixed_size = true
	return made


static func mesh(
	primitive: Mesh.PrimitiveType, vertices: PackedVector3Array, colors := PackedColorArray()
) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	if colors:
		arrays[Mesh.ARRAY_COLOR] = colors
	var made := ArrayMesh.new()
	if vertices:
		made.add_surface_from_arrays(primitive, arrays)
	return made


## From the space of a spline's path to that of its gizmos.
static func path_to_node(spline: Splinelay3D) -> Transform3D:
	return spline.global_transform.affine_inverse() * spline.get_path_transform()
