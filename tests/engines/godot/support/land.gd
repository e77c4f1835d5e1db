@tool
extends RefCounted
## Makes hills, terrains and roads for the tests.

const Fixtures := preload("res://tests/support/fixtures.gd")


## A hill that is 20 m high at the origin.
static func hill(x: float, z: float) -> float:
	return 20 * exp(-(x * x + z * z) / 3600)


## `height` takes X and Z, which are zero at the image's middle, and gives metres.
static func image_of(height: Callable, samples := Vector2i(129, 129), cell := 2.0) -> Image:
	var image := Image.create_empty(samples.x, samples.y, false, Image.FORMAT_RF)
	for row in samples.y:
		for column in samples.x:
			var place := (Vector2(column, row) - Vector2(samples - Vector2i.ONE) / 2) * cell
			image.set_pixel(column, row, Color(height.call(place.x, place.y), 0, 0))
	return image


## Flat and 256 m wide, unless the properties say otherwise.
static func terrain(parent: Node, properties := {}) -> SplinelayTerrain3D:
	var node: SplinelayTerrain3D = Fixtures.with(SplinelayTerrain3D.new(), properties)
	parent.add_child(node)
	return node


static func hilly_terrain(parent: Node, properties := {}) -> SplinelayTerrain3D:
	return terrain(
		parent, properties.merged({heightmap = image_of(hill), height_range = Vector2(0, 1)})
	)


static func curve_through(points: Array) -> Curve3D:
	var curve := Curve3D.new()
	for point: Vector3 in points:
		curve.add_point(point)
	return curve


## A loft that is 4 m wide, with default earthworks, from X = -100 to 100 at one height.
static func road(parent: Node, height: float, properties := {}) -> Splinelay3D:
	var curve := curve_through([Vector3(-100, height, 0), Vector3(100, height, 0)])
	var usual := {lofts = [Fixtures.loft()], terrain = SplinelayEarthworks.new()}
	return Fixtures.spline(parent, curve, properties.merged(usual))


## A road at the height of 5 m, which goes through the hill in a tube.
static func tunnel(parent: Node) -> Splinelay3D:
	var corners := [Vector2(-3, 0), Vector2(-3, 5), Vector2(3, 5), Vector2(3, 0)]
	var tube := Fixtures.loft(
		{profile = corners.map(Fixtures.profile_point), only_zones = ["tunnel"]}
	)
	var deep := {label = "tunnel", has_below_ground = true, below_ground = 8.0}
	var works := {except_zones = ["tunnel"], hole_zones = ["tunnel"]}
	return road(
		parent,
		5,
		{
			lofts = [Fixtures.loft(), tube],
			zones = [Fixtures.with(SplinelayZone.new(), deep)],
			terrain = earthworks(works)
		}
	)


static func earthworks(properties: Dictionary) -> SplinelayEarthworks:
	return Fixtures.with(SplinelayEarthworks.new(), properties)


static func paint(label: String, width: float) -> SplinelayPaint:
	return Fixtures.with(SplinelayPaint.new(), {label = label, has_width = true, width = width})


static func meshes_of(node: SplinelayTerrain3D) -> Array:
	return Array(node.get_generated_nodes()).map(
		func(tile: Node3D) -> Mesh: return Fixtures.visual_of(tile).mesh
	)


## A hash of all that each tile draws and collides with.
static func picture_of(node: SplinelayTerrain3D) -> Array:
	var hashes := []
	for tile in node.get_generated_nodes():
		var mesh: Mesh = Fixtures.visual_of(tile).mesh
		var shape: Shape3D = tile.get_node("Shape").shape
		var solid: Variant = shape.get("map_data" if shape is HeightMapShape3D else "data")
		hashes.append(hash([mesh.surface_get_arrays(0), solid, tile.global_transform]))
	return hashes
