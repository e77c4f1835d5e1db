extends "res://tests/support/suite.gd"
## Keeps the inspector in step with splinelay.h.

## By the C struct: the class, and the start of its properties' names.
const CLASSES := {
	SplinelayLayer = ["SplinelayLayer", ""],
	SplinelayActorRow = ["SplinelayActorRow", ""],
	SplinelayLoft = ["SplinelayLoft", ""],
	SplinelayProfilePoint = ["SplinelayProfilePoint", ""],
	SplinelayProfileGroup = ["SplinelayProfileGroup", ""],
	SplinelayLoftGround = ["SplinelayLoft", "ground_"],
	SplinelayGround = ["SplinelayLayer", "ground_"],
	SplinelayLink = ["SplinelayLayer", "link_"],
	SplinelayZoneFilter = ["SplinelayLayer", ""],
	SplinelayPiece = ["SplinelayPiece", ""],
	SplinelayOverride = ["SplinelayPieceOverride", ""],
	SplinelayPieceKey = ["SplinelayPieceOverride", ""],
	SplinelayZone = ["SplinelayZone", ""],
	SplinelayChannel = ["SplinelayChannel", ""],
	SplinelayChannelKey = ["SplinelayChannelKey", ""],
	SplinelayDrive = ["SplinelayDrive", ""],
	SplinelayCustomValue = ["SplinelayCustomValue", ""],
	SplinelayClearing = ["SplinelayClearing", ""],
	SplinelayLand = ["Splinelay3D", ""],
	SplinelayRoad = ["SplinelayRoad", ""],
	SplinelayLanes = ["SplinelayRoad", "lanes_"],
	SplinelaySocket = ["SplinelaySocket", ""],
	SplinelayJunction = ["SplinelayJunction3D", ""],
	SplinelayAttachment = ["Splinelay3D", "start_on_"],
	SplinelayFollowGround = ["SplinelayFollowGround", ""],
	SplinelayEarthworks = ["SplinelayEarthworks", ""],
	SplinelayPaint = ["SplinelayPaint", ""],
	SplinelayRandom = ["SplinelayRandom", ""],
	SplinelayRange = ["SplinelayRange", ""],
	SplinelayMaterialRange = ["SplinelayMaterialRange", ""],
	SplinelaySlotMaterial = ["SplinelaySlotMaterial", ""],
	SplinelaySplineSettings = ["Splinelay3D", ""],
	SplinelayTessellationDef = ["SplinelayPatches3D", ""],
	SplinelayMapDef = ["SplinelayPatches3D", ""],
}
const RENAMED := {
	name = ["label", "map_file"],
	rotation = ["yaw"],
	actor_class = ["scene"],
	same_ends = ["scale_same_ends"],
	match_previous = ["scale_match_previous"],
	flip_y = ["flip_z"],
	begin = ["begin_station"],
	to = ["to_station"],
	at = ["at_station", "start_on_station"],
	spline = ["start_on"],
	lanes = ["lanes_forward"],
	zones = ["only_zones"],
	only = ["only_zones"],
	except = ["except_zones"],
	ground = ["ground_on"],
	link = ["link_between"],
	key = ["ordinal"],
	source_id = ["layer"],
	source = ["is_actor_row"],
	holes = ["hole_zones"],
	is_far = ["far"],
	centimetres_per_unit = ["unit_size"],
}
## Plumbing, and what the add-on, the Path3D or a node's place supplies.
const NOT_SETTINGS := (
	"^(size|reserved\\w*|(?!ring)\\w+_count|\\w+_stride" + "|user_handle|transform|near_point)$"
)


class Fence:
	extends Splinelay3D

	var length_when_ready := 0.0

	func _ready() -> void:
		length_when_ready = get_length()


func test_every_setting_of_the_header_is_a_property() -> void:
	var header := FileAccess.get_file_as_string(OS.get_environment("SPLINELAY_HEADER"))
	for struct: String in CLASSES:
		var body := header.get_slice("typedef struct %s {" % struct, 1).get_slice("}", 0)
		var fields := RegEx.create_from_string("(?m)^ +[^/\\n]*?(\\w+);$").search_all(body)
		check(fields.size() > 1, struct + " is in the header")
		var properties := ClassDB.class_get_property_list(CLASSES[struct][0], true).map(_name_of)
		for found in fields:
			var field := found.get_string(1)
			var is_the_curves := struct == "SplinelaySplineSettings" and field == "closed"
			if not is_the_curves and not RegEx.create_from_string(NOT_SETTINGS).search(field):
				var names: Array = RENAMED.get(field, [CLASSES[struct][1] + field])
				check(names.any(properties.has), "%s.%s is in the inspector" % [struct, field])


func test_every_property_of_every_resource_is_saved() -> void:
	var changed := 0
	for type in ClassDB.get_inheriters_from_class("Resource"):
		if not type.begins_with("Splinelay") or not ClassDB.can_instantiate(type):
			continue
		var resource: Resource = ClassDB.instantiate(type)
		var properties := ClassDB.class_get_property_list(type, true).filter(
			func(property: Dictionary) -> bool: return property.usage & PROPERTY_USAGE_STORAGE
		)
		for property: Dictionary in properties:
			resource.set(property.name, _another_value(property, resource.get(property.name)))
			changed += 1
		ResourceSaver.save(resource, "user://case.tres")
		var loaded := ResourceLoader.load("user://case.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
		for property: Dictionary in properties:
			var wanted: Variant = _plain(resource.get(property.name))
			check(wanted != null, "%s.%s is set" % [type, property.name])
			check_equal(_plain(loaded.get(property.name)), wanted, "%s.%s" % [type, property.name])
	check(changed > 400, "the resources have their properties")


func test_an_override_has_a_box_to_tick_for_each_setting() -> void:
	var override := SplinelayLayerOverride.new()
	var is_ticked := func(property: Dictionary) -> bool:
		return property.usage & PROPERTY_USAGE_CHECKED
	override.spacing = 0
	override.pieces = []
	override.yaw = 5
	override.yaw = null
	var ticked := override.get_property_list().filter(is_ticked).map(_name_of)
	check_equal(ticked, ["pieces", "spacing"], "what is ticked")
	check_equal(typeof(override.spacing), TYPE_FLOAT, "the type of a number")


func test_a_range_shows_only_what_it_uses() -> void:
	var stretch := SplinelayRange.new()
	check_equal(
		_shown(stretch),
		["begin_station", "begin_distance", "end_kind", "length"],
		"what shows at first"
	)
	stretch.begin_station = SplinelayRange.STATION_PERCENT
	stretch.end_kind = SplinelayRange.END_TO
	stretch.to_station = SplinelayRange.STATION_NEAR
	check_equal(
		_shown(stretch),
		["begin_station", "begin_percent", "end_kind", "to_station", "to_position"],
		"what shows"
	)


func test_a_setting_that_does_nothing_is_hidden_or_warns() -> void:
	var layer := Fixtures.layer({mode = SplinelayLayer.MODE_LINE})
	check("twist" not in _shown(layer) and "yaw" in _shown(layer), "a Line layer hides the twist")
	layer.twist = 1
	check("twist" in _shown(layer), "a twist that was given stays in view")
	var spline := Fixtures.spline(self, Fixtures.straight(9), {layers = [layer]})
	check_warning(spline, "`twist` does nothing")
	layer.mode = SplinelayLayer.MODE_CURVE
	check("yaw" not in _shown(layer) and "roll" in _shown(layer), "a Curve layer hides the yaw")
	await settle(spline)
	check_equal(spline.get_warnings(), PackedStringArray(), "the warnings of a Curve layer")


func test_earthworks_show_either_slopes_or_a_falloff() -> void:
	var works := SplinelayEarthworks.new()
	var count_shown := func(names: Array) -> int: return names.filter(_shown(works).has).size()
	var of_slopes := ["cut_slope", "fill_slope", "reach"]
	check_equal([count_shown.call(of_slopes), count_shown.call(["falloff"])], [3, 0], "at first")
	works.has_falloff = true
	check_equal([count_shown.call(of_slopes), count_shown.call(["falloff"])], [0, 1], "ticked")
	works.falloff = 5
	works.has_falloff = false
	check_equal([count_shown.call(of_slopes), count_shown.call(["falloff"])], [3, 0], "unticked")


func test_only_a_preset_may_name_a_zone_that_the_node_lacks() -> void:
	var shared := {layers = [Fixtures.layer({except_zones = ["bridge"]})]}
	var style := {
		preset = Fixtures.with(SplinelayPreset.new(), shared),
		layers = [Fixtures.layer({except_zones = ["gaet"]})],
		zones = [Fixtures.zone("gate", 2, 2)]
	}
	var spline := Fixtures.spline(self, Fixtures.straight(9), style)
	check_warning(spline, "did you mean `gate`?")
	check_equal(spline.get_warnings().size(), 1, "the number of warnings")


func test_lists_are_not_shared_between_resources() -> void:
	var first := SplinelayLayer.new()
	var copy: SplinelayLayer = first.duplicate()
	first.hidden.append(SplinelayRange.new())
	check_equal(
		[first.hidden.size(), copy.hidden.size(), SplinelayLayer.new().hidden.size()],
		[1, 0, 0],
		"the sizes"
	)


func test_a_script_may_extend_the_node() -> void:
	var scripted := Fence.new()
	var path: Path3D = Fixtures.with(Path3D.new(), {curve = Fixtures.straight(9)})
	scripted.layers = [Fixtures.layer()]
	path.add_child(scripted)
	add_child(path)
	check_equal(scripted.length_when_ready, 9.0, "the length that _ready() saw")


func _another_value(property: Dictionary, now: Variant) -> Variant:
	match property.type:
		TYPE_BOOL:
			return not now
		TYPE_OBJECT:
			return _new_resource(property.hint_string)
		TYPE_ARRAY:
			return [_new_resource(property.hint_string)]
	var values := {
		TYPE_INT: -(1 << 62) + 1,
		TYPE_FLOAT: 0.375,
		TYPE_STRING: 'a "ö"\n',
		TYPE_VECTOR2: Vector2(2, 3),
		TYPE_VECTOR3: Vector3(2, 3, 4),
		TYPE_PACKED_FLOAT64_ARRAY: PackedFloat64Array([0.25]),
		TYPE_PACKED_STRING_ARRAY: PackedStringArray(["a", "b"]),
	}
	return values[property.type]


func _new_resource(type: String) -> Resource:
	var concrete := {
		Mesh = "BoxMesh",
		Material = "ShaderMaterial",
		Shape3D = "BoxShape3D",
		SplinelayShapeStep = "SplinelayRoundStep"
	}
	if type == "PackedScene":
		return load("res://lamp.tscn")
	return ClassDB.instantiate(concrete.get(type, type))


## With resources replaced by their classes.
func _plain(value: Variant) -> Variant:
	if value is Array:
		return Array(value).map(_plain)
	return value.get_class() if value is Resource else value


func _name_of(property: Dictionary) -> String:
	return property.name


func _shown(resource: Resource) -> Array:
	var own := ClassDB.class_get_property_list(resource.get_class(), true).map(_name_of)
	var is_shown := func(one: Dictionary) -> bool:
		return one.usage & PROPERTY_USAGE_EDITOR and one.name in own
	return resource.get_property_list().filter(is_shown).map(_name_of)
