@tool
extends RefCounted
## Import Scene and Export Scene, which go between the edited scene and the command's scene files.

const FileDialogs := preload("file_dialogs.gd")
const SceneEdits := preload("scene_edits.gd")

const FILTERS := {"*.toml": "Splinelay scenes"}


static func ask_to_import() -> void:
	FileDialogs.ask_for_file(EditorFileDialog.FILE_MODE_OPEN_FILE, FILTERS, _import)


static func ask_to_export() -> void:
	FileDialogs.ask_for_file(EditorFileDialog.FILE_MODE_SAVE_FILE, FILTERS, _export)


static func _import(path: String) -> void:
	var outcome := SplinelaySceneFile.import_scene(path)
	var imported: Node3D = outcome.root
	var root := EditorInterface.get_edited_scene_root()
	if imported and root:
		# A file's positions are in the world.
		if root is Node3D:
			imported.transform = root.global_transform.affine_inverse()
		var undo := EditorInterface.get_editor_undo_redo()
		undo.create_action("Import Scene", UndoRedo.MERGE_DISABLE, root)
		SceneEdits.add_node(root, imported)
		undo.commit_action()
		SceneEdits.select(imported)
	elif imported:
		EditorInterface.add_root_node(imported)
	FileDialogs.tell(outcome)


static func _export(path: String) -> void:
	FileDialogs.tell(SplinelaySceneFile.export_scene(EditorInterface.get_edited_scene_root(), path))
