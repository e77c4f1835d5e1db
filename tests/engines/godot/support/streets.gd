@tool
extends RefCounted
## Makes roads for the tests, and reads back their junctions.

const Fixtures := preload("res://tests/support/fixtures.gd")
const Land := preload("res://tests/support/land.gd")


## Asphalt that is 6 m wide, between pavements that are 2 m wide and 15 cm high.
static func preset() -> SplinelayPreset:
	var lofts := [
		strip("asphalt", Color.DIM_GRAY, [Vector2(-3, 0), Vector2(3, 0)]),
		strip("pavement", Color.WHEAT, [Vector2(-5, 0.15), Vector2(-3, 0.15), Vector2(-3, 0)]),
		strip("pavement", Color.WHEAT, [Vector2(3, 0), Vector2(3, 0.15), Vector2(5, 0.15)]),
	]
	return Fixtures.with(SplinelayPreset.new(), {lofts = lofts, road = SplinelayRoad.new()})


static func strip(title: String, color: Color, profile: Array) -> SplinelayLoft:
	var points := profile.map(Fixtures.profile_point)
	return Fixtures.loft({profile = points, material = Fixtures.paint(color, title)})


## The node's path from `parent` is "`title`/Road", and `parent` owns both nodes.
static func street(parent: Node, title: String, points: Array, properties := {}) -> Splinelay3D:
	var curve := Land.curve_through(points)
	var path: Path3D = Fixtures.with(Path3D.new(), {name = title, curve = curve})
	var usual := {name = "Road", rebuild_in_background = false}
	var node: Splinelay3D = Fixtures.with(Splinelay3D.new(), properties.merged(usual))
	path.add_child(node)
	parent.add_child(path)
	path.owner = parent
	node.owner = parent
	return node


## Two streets of 80 m, along X and along Z, which cross at the origin and share their preset.
static func crossroads(parent: Node, properties := {}) -> Array[Splinelay3D]:
	var shared := properties.merged({preset = preset()})
	return [
		street(parent, "Along", [Vector3(-40, 0, 0), Vector3(40, 0, 0)], shared),
		street(parent, "Across", [Vector3(0, 0, -40), Vector3(0, 0, 40)], shared),
	]


static func junction_node(parent: Node, properties := {}) -> SplinelayJunction3D:
	var node: SplinelayJunction3D = Fixtures.with(SplinelayJunction3D.new(), properties)
	parent.add_child(node, true)
	node.owner = parent
	return node


## The nodes of the junctions' surfaces below `parent`, whether they are live or baked.
static func surfaces_in(parent: Node) -> Array[Node]:
	return parent.find_children("Junction_*", "", true, false)


## All that the splines below `parent` draw and collide with.
static func picture_of(parent: Node) -> PackedStringArray:
	var nodes := []
	for spline: Splinelay3D in parent.find_children("*", "Splinelay3D", true, false):
		nodes.append_array(spline.get_generated_nodes())
	return Fixtures.picture(nodes)


static func points_of(curve: Curve3D) -> Array:
	return range(curve.point_count).map(curve.get_point_position)


## Each lane's points, kind and successors, by its id.
static func lanes_of(level: SplinelayLevel) -> Dictionary:
	var lanes := level.get_lanes()
	for lane: Dictionary in lanes.values():
		lanes[lane.id] = [points_of(lane.curve), lane.kind, lane.next]
	return lanes
