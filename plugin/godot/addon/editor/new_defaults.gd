@tool
extends RefCounted
## Gives today's defaults to what a designer adds in the inspector.
##
## The classes keep the defaults of format 1, because a saved level leaves out what has its default.

const DEFAULTS := {
	SplinelayLayer = {fit = SplinelayLayer.FIT_AUTO, ground_follow_slope = true},
	SplinelayActorRow = {turn_upright = true},
}
const STYLE_LISTS: Array[String] = ["lofts", "layers", "actor_rows"]


## The inspector calls this before it sets the property.
func on_edit(undo_redo: Object, object: Object, property: String, value: Variant) -> void:
	if property in STYLE_LISTS and value is Array:
		for item: Variant in value:
			if item is Resource and _is_new(item) and item not in object.get(property):
				var defaults: Dictionary = DEFAULTS.get(item.get_class(), {})
				for setting: String in defaults:
					item.set(setting, defaults[setting])
	var gets_style := property in STYLE_LISTS or property == "preset"
	if object is Splinelay3D and gets_style and _has_no_style(object):
		undo_redo.add_do_property(object, "blend", Splinelay3D.BLEND_MONOTONE)
		undo_redo.add_undo_property(object, "blend", object.blend)


## A resource that was loaded, pasted or made unique has a file or a setting of its own.
func _is_new(resource: Resource) -> bool:
	var type := resource.get_class()
	for property in ClassDB.class_get_property_list(type, true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			var default: Variant = ClassDB.class_get_property_default_value(type, property.name)
			if resource.get(property.name) != default:
				return false
	return resource.resource_path.is_empty()


func _has_no_style(spline: Splinelay3D) -> bool:
	var is_empty := func(list: String) -> bool: return spline.get(list).is_empty()
	return spline.preset == null and STYLE_LISTS.all(is_empty)
