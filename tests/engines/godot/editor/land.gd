@tool
extends "driver.gd"
## What the editor's tools make of the ground, and of the areas on it.

const KitLayers := preload("res://addons/splinelay/editor/kit_layers.gd")
const Land := preload("res://tests/support/land.gd")
const LevelBaking := preload("res://addons/splinelay/editor/level_baking.gd")
const Streets := preload("res://tests/support/streets.gd")
## It is far from all that the demo has.
const PLACE := Vector3(0, 0, 3000)

var _site: Node3D


func test_a_fence_beside_a_road_stands_on_the_ground() -> void:
	_open_site()
	_site.add_child(Fixtures.slab(Vector3.ZERO))
	var preset := SplinelayPreset.new()
	preset.open_file("res://addons/splinelay/presets/styles/road.toml")
	var road := Streets.street(_site, "Road", [Vector3.ZERO, Vector3(20, 0, 0)], {preset = preset})
	road.layers = KitLayers.layers_for(load("res://meshes/fence.obj"), road)
	await _settle_site()
	var is_fence := func(node: Node) -> bool: return road.get_source(node) is SplinelayLayer
	var box := Fixtures.bounds_of(road.get_generated_nodes().filter(is_fence))
	var foot := road.layers[0].mesh.get_aabb().position.y
	_check(box.size.z > 18 and absf(box.position.y - foot) < 0.05, "the fences fill %s" % box)
	_close_site()


func test_a_new_fill_stands_on_the_ground_if_there_is_any() -> void:
	_open_site()
	var area := _area("Area", 20, {})
	for wanted: int in [0, 0, SplinelayFill.ON_TERRAIN]:
		if wanted:
			_site.add_child(Fixtures.slab(Vector3(0, 5, 0)))
		await _settle_site()
		await _select(area)
		_press_in_inspector("Add Fill")
		await _settle_site()
		_check(area.fills[-1].ground_on == wanted, "fill %d has its ground" % area.fills.size())
	_close_site()


func test_a_new_scatter_stands_on_a_hill() -> void:
	_open_site()
	var terrain := Land.hilly_terrain(_site)
	terrain.owner = _site
	var area := _area("Area", 20, {})
	await _settle_site()
	await _select(area)
	_press_in_inspector("Add Fill")
	await _frames(2)
	Fixtures.with(area.fills[0], {kind = SplinelayFill.KIND_SCATTER, mesh = Fixtures.panel()})
	await _settle_site()
	var places := Fixtures.origins_of(area)
	var stands := func(at: Vector3) -> bool: return absf(at.y - terrain.get_height(at)) < 1
	_check(places.size() > 10 and places.all(stands), "the pieces stand on the hill")
	_close_site()


func test_a_wood_without_ground_gets_a_terrain() -> void:
	_open_site()
	var path: Path3D = _area("Bare", 20, {}).get_parent()
	path.get_child(0).free()
	await _settle_site()
	await _select(path)
	await _run_from_menu("New Wood")
	await _settle_site()
	var wood: Splinelay3D = path.get_node("Wood")
	_check(wood.get_generated_nodes() and not wood.get_warnings(), "the wood grows")
	var terrain := _scene.find_children("*", "SplinelayTerrain3D")[-1]
	_undo()
	_check(not terrain.is_inside_tree() and not wood.is_inside_tree(), "one undo takes both back")
	_close_site()


func test_a_wood_is_baked_with_its_road_and_its_hole() -> void:
	_open_site()
	var trees := {kind = SplinelayFill.KIND_SCATTER, mesh = Fixtures.panel(), holes = ["Pond"]}
	var wood := _area("Wood", 40, {fills = [Fixtures.with(SplinelayFill.new(), trees)]})
	var pond := _area("Pond", 5, {fills = [SplinelayFill.new()]})
	var splines: Array[Splinelay3D] = [pond]
	for z: float in [10, 90]:
		var ends := [Vector3(-9, 0, z), Vector3(9, 0, z)]
		splines.append(Streets.street(_site, "At%d" % z, ends, {preset = Streets.preset()}))
	for spline in splines:
		await _settle_site()
		await _select(spline)
		_press_in_inspector("Bake to Nodes")
		await _frames(1)
		var is_apart := spline == splines[-1]
		_check(
			not spline.enabled and wood.enabled == is_apart, "the bake of %s" % spline.get_parent()
		)
		_undo()
	_close_site()


func test_a_baked_road_keeps_its_earthworks() -> void:
	_open_site()
	var terrain := Land.terrain(_site, {size = Vector2(64, 64), cell_size = 2.0})
	var ends := [Vector3(-20, 3, 0), Vector3(20, 3, 0)]
	var style := {preset = Streets.preset(), terrain = SplinelayEarthworks.new()}
	var road := Streets.street(_site, "Dyke", ends, style)
	await _settle_site()
	var bed := terrain.get_height(PLACE)
	await _select(road)
	for _again in 2:
		_press_in_inspector("Bake to Nodes")
	await _settle_site()
	_check(road.get_parent().get_child_count() == 2, "it is baked once")
	_check(road.get_generated_nodes().is_empty(), "the live nodes are gone")
	_check(bed > 2.5 and terrain.get_height(PLACE) == bed, "the bed stays")
	_check(road not in LevelBaking.splines_to_revive(), "Remove the Bake would not double it")
	_undo()
	await _settle_site()
	_check(not road.get_generated_nodes().is_empty(), "undo brings the live nodes back")
	_close_site()


func _open_site() -> void:
	_site = Fixtures.with(Node3D.new(), {position = PLACE})
	_scene.add_child(_site)


func _close_site() -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(_scene)
	EditorInterface.get_editor_undo_redo().clear_history()
	_site.free()


## The tools work only on nodes that the scene would save.
func _settle_site() -> void:
	for node: Node in [_site] + _site.find_children("*", "", true, false):
		if node == _site or node.owner == _site:
			node.owner = _scene
	await get_tree().physics_frame
	await get_tree().physics_frame
	await _settle()


func _area(title: String, half: float, properties: Dictionary) -> Splinelay3D:
	var corners := [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]
	var points := corners.map(func(corner: Vector3) -> Vector3: return half * corner)
	var spline := Streets.street(_site, title, points, properties)
	spline.get_parent().curve.closed = true
	return spline
