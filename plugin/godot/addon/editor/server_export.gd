@tool
extends EditorExportPlugin
## Keeps the meshes that splines lay in a dedicated server, which makes its collision from them.
##
## Strip Visuals would leave only their bounds. Their materials stay too, as those name the slots.

## These properties of the add-on's classes hold what is laid.
const LAID := ["mesh", "mesh_scene", "mesh_hulls"]

## The files of the meshes and materials to keep.
var _files := {}
## The files of the scenes that pieces and hulls are read from.
var _laid_scenes := {}
## The resources to keep, as the exporter has loaded them.
var _kept := {}
## The id of each resource that has been searched, with its `is_laid`.
var _searched := {}


## Godot asks its export plugins in the order of their names, and the first answer stands.
func _get_name() -> String:
	return "Ahead of DedicatedServer: Splinelay"


func _begin_customize_resources(_platform: EditorExportPlatform, _tags: PackedStringArray) -> bool:
	_files = {}
	_laid_scenes = {}
	if not _may_strip():
		return false
	# A mesh's own file may be exported before the scene that lays it.
	_search_folder(EditorInterface.get_resource_filesystem().get_filesystem())
	for resource: Resource in _kept:
		if resource.resource_path and not resource.is_built_in():
			_files[resource.resource_path] = true
	_end_customize_resources()
	return true


func _get_customization_configuration_hash() -> int:
	return [_files.keys(), _laid_scenes.keys()].hash()


func _customize_resource(resource: Resource, path: String) -> Resource:
	if path in _files or resource.get_class().begins_with("Splinelay"):
		_search(resource, path in _files)
	return resource if path in _files or resource in _kept else null


func _end_customize_resources() -> void:
	_kept = {}
	_searched = {}


func _begin_customize_scenes(_platform: EditorExportPlatform, _tags: PackedStringArray) -> bool:
	return _may_strip()


func _customize_scene(scene: Node, path: String) -> Node:
	for node in [scene] + scene.find_children("*", "SplinelayJunction3D"):
		if node is SplinelayJunction3D:
			_search(LAID.map(node.get), true)
	if path in _laid_scenes:
		for node in [scene] + scene.find_children("*", "MeshInstance3D"):
			_search(node.get("mesh"), true)
	return null


func _may_strip() -> bool:
	return get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_CUSTOMIZED


func _search_folder(folder: EditorFileSystemDirectory) -> void:
	for index in folder.get_subdir_count():
		_search_folder(folder.get_subdir(index))
	for index in folder.get_file_count():
		var file := folder.get_file_path(index)
		var type := folder.get_file_type(index)
		var may_hold_a_layer := (
			type in [&"PackedScene", &"Resource"] or type.begins_with("Splinelay")
		)
		if may_hold_a_layer and not FileAccess.file_exists(file + ".import"):
			_search(load(file), false)


## `is_laid` says that a mesh in the value is a piece or a hull.
func _search(value: Variant, is_laid: bool) -> void:
	if value is Array or value is Dictionary:
		for item: Variant in value if value is Array else value.values():
			_search(item, is_laid)
	elif value is Mesh and is_laid:
		_kept[value] = true
		for surface: int in value.get_surface_count():
			if value.surface_get_material(surface):
				_kept[value.surface_get_material(surface)] = true
	elif value is Resource and [value.get_instance_id(), is_laid] not in _searched:
		_searched[[value.get_instance_id(), is_laid]] = true
		_search_inside(value, is_laid)


func _search_inside(resource: Resource, is_laid: bool) -> void:
	if resource is PackedScene:
		if is_laid:
			_laid_scenes[resource.resource_path] = true
		_search(resource.get("_bundled"), is_laid)
		_search_junctions(resource.get_state())
	elif resource.get_class().begins_with("Splinelay") or resource.get_script():
		var is_ours := resource.get_class().begins_with("Splinelay")
		for property in resource.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				_search(resource.get(property.name), is_ours and property.name in LAID)


func _search_junctions(state: SceneState) -> void:
	for node in state.get_node_count():
		if state.get_node_type(node) == &"SplinelayJunction3D":
			for property in state.get_node_property_count(node):
				if String(state.get_node_property_name(node, property)) in LAID:
					_search(state.get_node_property_value(node, property), true)
