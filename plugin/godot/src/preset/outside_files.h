// Meshes and pictures in files that Godot has not imported: built-in copies of them, and GLB files for the command.
#pragma once

#include "mesh_asset.h"

namespace splinelay::godot {

/// Gives a PackedScene for a glTF file and a Texture2D for a picture. Null for any other file, or a bad one.
/// The files that a glTF file names must lie under its own folder or under `folder`, which is the scene's or preset's.
gd::Variant load_outside_file(const std::string &path, const std::string &folder, std::vector<std::string> &warnings);
/// Gives the file from which the command would read what Godot has of this mesh, scene or texture. It is empty if there
/// is none. `node` is one of the scene's, by the name that the command would look for.
std::string source_file_of(const gd::Variant &asset, const std::string &node = {});
/// Gives the bytes of a GLB file whose materials are named after the mesh's slots. They are empty if that fails.
std::string glb_of(const MeshAsset &mesh);
/// Copies a PackedByteArray.
std::string bytes_of(const gd::Variant &packed);

} // namespace splinelay::godot
