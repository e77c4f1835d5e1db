extends "res://tests/support/suite.gd"
## Scripts and saved levels of the last release need its properties, defaults and constants.


func test_all_that_was_released_is_still_there() -> void:
	var path := OS.get_environment("SPLINELAY_BASELINE").path_join("godot.txt")
	var present := _describe_classes()
	if OS.has_environment("SPLINELAY_RENEW"):
		var file := FileAccess.open(path, FileAccess.WRITE)
		file.store_string("\n".join(present) + "\n")
		file.close()
	var released := FileAccess.get_file_as_string(path).split("\n", false)
	check(released.size() > 500, "the baseline is there")
	for line in released:
		check(line in present, line + " is as it was")


## Gives a line for each saved property and each constant of our classes.
func _describe_classes() -> PackedStringArray:
	var lines := PackedStringArray()
	for type in ClassDB.get_class_list():
		if not type.begins_with("Splinelay") or not ClassDB.can_instantiate(type):
			continue
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				var initial: Variant = ClassDB.class_get_property_default_value(type, property.name)
				var kind: String = (
					property.class_name if property.class_name else type_string(property.type)
				)
				lines.append("%s.%s: %s = %s" % [type, property.name, kind, var_to_str(initial)])
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			var group := ClassDB.class_get_integer_constant_enum(type, constant, true)
			var value := ClassDB.class_get_integer_constant(type, constant)
			lines.append("%s.%s: %s = %d" % [type, constant, group, value])
	lines.sort()
	return lines
