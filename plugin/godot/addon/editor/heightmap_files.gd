@tool
extends EditorInspectorPlugin
## Puts Open 16-Bit Heightmap at the top of a SplinelayTerrain3D's inspector.

const HeightmapFile := preload("../heightmap_file.gd")


func _can_handle(object: Object) -> bool:
	return object is SplinelayTerrain3D


func _parse_begin(terrain: Object) -> void:
	var button := Button.new()
	button.text = "Open 16-Bit Heightmap…"
	button.tooltip_text = "Saves a PNG or .r16 file as an Image beside it, and uses that."
	button.pressed.connect(_ask_for_file.bind(terrain))
	add_custom_control(button)


func _ask_for_file(terrain: SplinelayTerrain3D) -> void:
	var dialog := EditorFileDialog.new()
	dialog.name = "SplinelayHeightmapFile"
	dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	dialog.add_filter("*.png, *.r16", "16-bit heightmaps")
	dialog.file_selected.connect(_open.bind(terrain), CONNECT_DEFERRED)
	dialog.file_selected.connect(dialog.queue_free.unbind(1), CONNECT_DEFERRED)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.get_base_control().add_child(dialog)
	dialog.popup_file_dialog()


## The image gets a file of its own, because it would be huge as text in the scene.
func _open(path: String, terrain: SplinelayTerrain3D) -> void:
	var outcome := HeightmapFile.read(path)
	var saved := path + ".res"
	if not outcome.error and ResourceSaver.save(outcome.image, saved, ResourceSaver.FLAG_COMPRESS):
		outcome.error = saved + " cannot be written."
	if outcome.error:
		EditorInterface.get_editor_toaster().push_toast(
			outcome.error, EditorToaster.SEVERITY_WARNING
		)
		return
	# Terrains that have an earlier version of the file take the new one too.
	var image := ResourceLoader.load(saved, "", ResourceLoader.CACHE_MODE_REPLACE)
	image.emit_changed()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Open Heightmap", UndoRedo.MERGE_DISABLE, terrain)
	history.add_do_property(terrain, "heightmap", image)
	history.add_undo_property(terrain, "heightmap", terrain.heightmap)
	history.commit_action()
