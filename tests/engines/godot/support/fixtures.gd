@tool
extends RefCounted
## Makes splines for the tests, and reads back what Godot holds for them.


static func with(object: Object, properties: Dictionary) -> Object:
	for property: StringName in properties:
		assert(property in object, "%s has no %s" % [object, property])
		object.set(property, properties[property])
	return object


## 2 m long, 1 m high and 0.2 m wide.
static func panel() -> BoxMesh:
	return with(BoxMesh.new(), {size = Vector3(2, 1, 0.2)})


static func paint(color: Color, title := "") -> StandardMaterial3D:
	var properties := {
		albedo_color = color,
		resource_name = title,
		shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	}
	return with(StandardMaterial3D.new(), properties)


## A Line layer of panels, unless the properties say otherwise.
static func layer(properties := {}) -> SplinelayLayer:
	return with(
		SplinelayLayer.new(), properties.merged({mesh = panel(), mode = SplinelayLayer.MODE_LINE})
	)


static func scene_of(node: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


## Writes a glTF file with a panel as its one named node.
static func write_glb(path: String, title: String, place: Vector3) -> void:
	var root := Node3D.new()
	root.name = "Root"
	root.add_child(with(MeshInstance3D.new(), {name = title, mesh = panel(), position = place}))
	root.get_child(0).owner = root
	var state := GLTFState.new()
	GLTFDocument.new().append_from_scene(root, state)
	GLTFDocument.new().write_to_filesystem(state, path)
	root.free()


static func row(properties := {}) -> SplinelayActorRow:
	return with(
		SplinelayActorRow.new(), properties.merged({scene = scene_of(Marker3D.new()), step = 5.0})
	)


static func stretch(properties: Dictionary) -> SplinelayRange:
	return with(SplinelayRange.new(), properties)


static func zone(label: String, from: float, length: float) -> SplinelayZone:
	var ranges := [stretch({begin_distance = from, length = length})]
	return with(SplinelayZone.new(), {label = label, ranges = ranges})


## `values` are by their distance.
static func channel(label: String, values: Dictionary) -> SplinelayChannel:
	var keys := []
	for distance: int in values:
		keys.append(
			with(SplinelayChannelKey.new(), {at_distance = distance, value = values[distance]})
		)
	return with(SplinelayChannel.new(), {label = label, keys = keys})


static func piece(properties := {}) -> SplinelayPiece:
	return with(SplinelayPiece.new(), properties.merged({mesh = panel()}))


static func profile_point(position: Vector2, properties := {}) -> SplinelayProfilePoint:
	return with(SplinelayProfilePoint.new(), properties.merged({position = position}))


## A flat strip, 4 m wide, unless the properties say otherwise.
static func loft(properties := {}) -> SplinelayLoft:
	var profile := [profile_point(Vector2(-2, 0)), profile_point(Vector2(2, 0))]
	return with(SplinelayLoft.new(), properties.merged({profile = profile}))


## A body with one box, 1 m thick, whose top has its middle at `top`.
static func slab(top: Vector3, width := 200.0, body: PhysicsBody3D = null) -> PhysicsBody3D:
	var box: BoxShape3D = with(BoxShape3D.new(), {size = Vector3(width, 1, width)})
	body = body if body else StaticBody3D.new()
	body.position = top
	body.add_child(with(CollisionShape3D.new(), {shape = box, position = Vector3(0, -0.5, 0)}))
	return body


static func straight(length: float, spans := 1) -> Curve3D:
	var curve := Curve3D.new()
	for index in spans + 1:
		curve.add_point(Vector3(length * index / spans, 0, 0))
	return curve


## It climbs, bends both ways, banks, and has one corner.
static func winding() -> Curve3D:
	var curve := Curve3D.new()
	curve.add_point(Vector3(0, 0, 0), Vector3(-4, 0, 0), Vector3(4, 0, 0))
	curve.add_point(Vector3(14, 2, 6), Vector3(-4, -1, -3), Vector3(4, 1, 3))
	curve.add_point(Vector3(30, 5, -2), Vector3(-3, 0, 3), Vector3(4, 0, 1))
	curve.add_point(Vector3(44, 1, 9), Vector3(-2, 1, -4), Vector3(2, -1, 4))
	curve.set_point_tilt(1, 0.3)
	return curve


## A new Path3D under `parent`, with a Splinelay3D under it.
static func spline(parent: Node, curve: Curve3D, properties: Dictionary) -> Splinelay3D:
	var path: Path3D = with(Path3D.new(), {curve = curve})
	var node: Splinelay3D = with(
		Splinelay3D.new(), properties.merged({rebuild_in_background = false})
	)
	path.add_child(node)
	parent.add_child(path)
	return node


static func visual_of(node: Node3D) -> GeometryInstance3D:
	return (
		node.get_node_or_null("Mesh") if node is CollisionObject3D else node as GeometryInstance3D
	)


## The global transforms of a generated node's instances, or of an actor. A chunk has none.
static func transforms_in(node: Node3D) -> Array[Transform3D]:
	var transforms: Array[Transform3D] = []
	var visual := visual_of(node)
	if visual is MultiMeshInstance3D:
		for index: int in visual.multimesh.instance_count:
			transforms.append(
				visual.global_transform * visual.multimesh.get_instance_transform(index)
			)
	elif visual == null:
		transforms.append(node.global_transform)
	return transforms


## The global origins of a spline's instances and actors, in order of X and then of Z.
static func origins_of(node: Splinelay3D, source: Resource = null) -> Array[Vector3]:
	var origins: Array[Vector3] = []
	for generated in node.get_generated_nodes():
		if source == null or node.get_source(generated) == source:
			for transform in transforms_in(generated):
				origins.append(transform.origin.snappedf(0.0001))
	origins.sort()
	return origins


## Around all the triangles of some chunks, in the world.
static func bounds_of(nodes: Array) -> AABB:
	var corners := PackedVector3Array()
	for node: Node3D in nodes:
		corners.append_array(corners_in(node))
	var bounds := AABB(corners[0], Vector3.ZERO) if corners else AABB()
	for corner in corners:
		bounds = bounds.expand(corner)
	return bounds


## The global positions of a chunk's triangles' corners.
static func corners_in(node: Node3D) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var visual := visual_of(node) as MeshInstance3D
	for surface in visual.mesh.get_surface_count() if visual else 0:
		var arrays := visual.mesh.surface_get_arrays(surface)
		for index: int in arrays[Mesh.ARRAY_INDEX]:
			corners.append(visual.global_transform * arrays[Mesh.ARRAY_VERTEX][index])
	return corners


## The names of the materials that a cell or chunk is drawn with.
static func materials_in(node: Node3D) -> Array[String]:
	var names: Array[String] = []
	var visual := visual_of(node)
	if visual:
		var mesh: Mesh = visual.multimesh.mesh if visual is MultiMeshInstance3D else visual.mesh
		for surface in mesh.get_surface_count():
			var material := (
				visual.material_override
				if visual.material_override
				else mesh.surface_get_material(surface)
			)
			names.append(material.resource_name if material else "default")
	return names


## Everything that the nodes draw and collide with, as sorted text that compares exactly.
static func picture(nodes: Array) -> PackedStringArray:
	var lines := PackedStringArray()
	for node: Node3D in nodes:
		var materials := materials_in(node)
		for transform in transforms_in(node):
			lines.append("%s %s" % [var_to_str(transform), materials])
		var corners := corners_in(node)
		if not corners.is_empty():
			lines.append("%d corners %d %s" % [corners.size(), hash(corners), materials])
		for body: Node in [node] + node.get_children():
			for shape: int in body.get_shape_owners() if body is CollisionObject3D else []:
				var placed: Transform3D = (
					body.global_transform * body.shape_owner_get_transform(shape)
				)
				lines.append("shape %s" % var_to_str(placed))
	lines.sort()
	return lines


static func picture_of(node: Splinelay3D) -> PackedStringArray:
	return picture(node.get_generated_nodes())
