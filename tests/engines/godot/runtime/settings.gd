extends "res://tests/support/suite.gd"
## Keeps the inspector in step with splinelay.h.

const CLASSES := {
	SplinelayLayer = "SplinelayLayer",
	SplinelayActorRow = "SplinelayActorRow",
	SplinelayRandom = "SplinelayRandom",
	SplinelayRange = "SplinelayRange",
	SplinelayMaterialRange = "SplinelayMaterialRange",
	SplinelaySlotMaterial = "SplinelaySlotMaterial",
	SplinelaySplineSettings = "Splinelay3D",
}
const RENAMED := {
	name = "label",
	rotation = "yaw",
	actor_class = "scene",
	same_ends = "scale_same_ends",
	match_previous = "scale_match_previous",
	flip_y = "flip_z",
	begin = "begin_station",
	to = "to_station",
}
## Plumbing, and what the add-on or the Path3D supplies.
const NOT_SETTINGS := "^(size|reserved\\w*|\\w+_count|\\w+_stride|user_handle|closed|transform)$"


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
		check(fields.size() > 3, struct + " is in the header")
		var properties := ClassDB.class_get_property_list(CLASSES[struct], true).map(_name_of)
		for found in fields:
			var field := found.get_string(1)
			if not RegEx.create_from_string(NOT_SETTINGS).search(field):
				check(
					RENAMED.get(field, field) in properties,
					"%s.%s is in the inspector" % [struct, field]
				)


func test_a_range_shows_only_what_it_uses() -> void:
	var stretch := SplinelayRange.new()
	check_equal(
		_shown(stretch), ["begin_station", "begin_distance", "end", "length"], "what shows at first"
	)
	stretch.begin_station = SplinelayRange.STATION_PERCENT
	stretch.end = SplinelayRange.END_STATION
	stretch.to_station = SplinelayRange.STATION_NEAR
	check_equal(
		_shown(stretch),
		["begin_station", "begin_percent", "end", "to_station", "to_position"],
		"what shows"
	)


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


func _name_of(property: Dictionary) -> String:
	return property.name


func _shown(resource: Resource) -> Array:
	var own := ClassDB.class_get_property_list(resource.get_class(), true).map(_name_of)
	var is_shown := func(one: Dictionary) -> bool:
		return one.usage & PROPERTY_USAGE_EDITOR and one.name in own
	return resource.get_property_list().filter(is_shown).map(_name_of)
