extends "res://tests/support/suite.gd"

const SHADER := """shader_type spatial;
render_mode unshaded;
varying vec3 shown;
void vertex() { shown = %s; }
void fragment() { ALBEDO = shown; }"""
const VALUES := [
	{constant = 1},
	{kind = SplinelayCustomValue.KIND_CHANNEL, channel = "wear"},
	{kind = SplinelayCustomValue.KIND_DISTANCE},
	{kind = SplinelayCustomValue.KIND_RANDOM, random = Vector2(4, 5)},
	{constant = 0},
	{constant = 1},
]

var _values := VALUES.map(_new_value)
var _layer := Fixtures.layer({custom_data = _values})
var _spline: Splinelay3D


func _ready() -> void:
	var properties := {layers = [_layer], channels = [Fixtures.channel("wear", {0: 0.25})]}
	_spline = Fixtures.spline(self, Fixtures.straight(9.9), properties)


func test_instances_have_it() -> void:
	var multimesh := _multimesh()
	var draws := {}
	for index in 4:
		var data := multimesh.get_instance_custom_data(index)
		var along := multimesh.get_instance_transform(index).origin.x
		check_near(Vector3(data.r, data.g, data.b), Vector3(1, 0.25, along), "the data", 0.01)
		check(data.a >= 4 and data.a <= 5, "the draw is in its interval")
		check_equal(multimesh.get_instance_color(index), Color(0, 1, 1, 1), "the colour")
		draws[data.a] = true
	check_equal(draws.size(), 4, "the different draws")

	_values[0].constant = 2
	await settle(_spline)
	check_equal(_multimesh().get_instance_custom_data(0).r, 2.0, "the data after an edit")
	_layer.custom_data = _values.slice(0, 1)
	await settle(_spline)
	check(_multimesh().use_custom_data and not _multimesh().use_colors, "colours only when needed")


func test_bent_and_merged_vertices_have_it() -> void:
	var merged := _spline.bake_merged()
	add_child(merged)
	_layer.mode = SplinelayLayer.MODE_CURVE
	_spline.rebuild()
	for node: Node3D in [merged.get_child(0), _spline.get_generated_nodes()[0]]:
		var arrays: Array = Fixtures.visual_of(node).mesh.surface_get_arrays(0)
		var first: PackedFloat32Array = arrays[Mesh.ARRAY_CUSTOM0]
		check_equal(first.size(), 4 * arrays[Mesh.ARRAY_VERTEX].size(), "the number of floats")
		check_near(Vector3(first[0], first[1], first[2]), Vector3(1, 0.25, 1), "the first vertex's")
		check_equal(
			arrays[Mesh.ARRAY_CUSTOM1].slice(0, 4), PackedFloat32Array([0, 1, 0, 0]), "the rest"
		)


func test_shaders_see_it() -> void:
	_values[1].kind = SplinelayCustomValue.KIND_CONSTANT
	var cases := [
		[SplinelayLayer.MODE_LINE, "INSTANCE_CUSTOM.rgg", Color.RED],
		[SplinelayLayer.MODE_LINE, "COLOR.rgr", Color.GREEN],
		[SplinelayLayer.MODE_CURVE, "CUSTOM0.ggr", Color.BLUE],
		[SplinelayLayer.MODE_CURVE, "CUSTOM1.ggr", Color.YELLOW],
	]
	for case: Array in cases:
		var shader: Shader = Fixtures.with(Shader.new(), {code = SHADER % case[1]})
		_layer.mode = case[0]
		_layer.materials = [Fixtures.with(ShaderMaterial.new(), {shader = shader})]
		check_color(await color_from_above(Vector3(3, 0, 0)), case[2], case[1])


func test_actors_know_their_seed_when_they_are_ready() -> void:
	var seeds := []
	var row := Fixtures.row({step = 2})
	var root := _spline.get_generated_nodes()[0].get_parent()
	root.child_entered_tree.connect(
		func(actor: Node) -> void: seeds.append(actor.get_meta("splinelay_seed"))
	)
	_spline.actor_rows = [row]
	_spline.rebuild()
	row.seed = 1
	_spline.rebuild()
	check_equal(seeds.size(), 10, "the actors made")
	check(seeds.all(func(one: int) -> bool: return seeds.count(one) == 1), "the seeds differ")


func _multimesh() -> MultiMesh:
	return Fixtures.visual_of(_spline.get_generated_nodes()[0]).multimesh


func _new_value(properties: Dictionary) -> SplinelayCustomValue:
	return Fixtures.with(SplinelayCustomValue.new(), properties)
