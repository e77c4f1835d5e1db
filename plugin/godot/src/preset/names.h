// What a TOML preset calls its meshes, materials and scenes.
#pragma once

#include "gd/variant.h"

#include <map>

namespace splinelay::godot {

struct NamedAsset {
    gd::Variant asset;
    std::string name;
    /// Where the command finds a mesh, if the file said so.
    std::string file, node;
};

bool has_own_file(const gd::Variant &asset);

/// A preset keeps the names of the file that it last opened, which may differ from the assets' own.
void remember_names(const gd::Variant &preset, const std::vector<NamedAsset> &names);

/// Gives out the names of one sort of asset, each once.
class Namer {
public:
    /// `fallback` serves for an asset with neither a file nor a name.
    Namer(const gd::Variant &preset, std::string fallback);

    NamedAsset give(const gd::Variant &asset);

private:
    std::vector<NamedAsset> remembered_, given_;
    std::string fallback_;
};

/// Finds the project's resources, outside the folders that the editor ignores.
class AssetFinder {
public:
    /// Goes by a file's name, without folder or extension. Null if none of the class has this name. Of several it
    /// takes the first, with a warning.
    gd::Variant find(const std::string &class_name, const std::string &name, std::vector<std::string> &warnings);
    /// The mesh in the file at `path`, or in the project's copy of that file; null if there is none. `node` picks one
    /// out of a scene.
    gd::Variant find_mesh(const std::string &path, const std::string &node, std::vector<std::string> &warnings);

private:
    void list(const std::string &folder, int depth);
    std::vector<std::string> paths_named(const std::string &name);
    /// Empty if the project has neither the file nor a copy.
    std::string find_file(const std::string &path, std::vector<std::string> &warnings);

    std::multimap<std::string, std::string> paths_;
    bool has_listed_ = false;
};

} // namespace splinelay::godot
