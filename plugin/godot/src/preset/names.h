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
/// Resolves a path in a preset file, which may be absolute or start at the file's folder.
std::string path_from(const gd::Variant &folder, const std::string &file);
/// The reverse, where both are in the project.
std::string path_to(const gd::Variant &folder, const std::string &path);

/// Gives a path that starts with res:// if the file is in the project.
std::string localized(const std::string &path);
/// Gives it in lower case, without the dot.
std::string extension_of(const std::string &path);

/// A preset, or the root of an imported scene, keeps the names of its file, which may differ from the assets' own.
void remember_names(const gd::Variant &holder, const std::vector<NamedAsset> &names);

/// Gives out the names of one sort of asset, each once.
class Namer {
public:
    /// `fallback` serves for an asset with neither a file nor a name.
    explicit Namer(std::string fallback) : fallback_(std::move(fallback)) {}

    /// Prefers the names that `holder` remembers from now on.
    void recall(const gd::Variant &holder);

    /// `node` tells apart the meshes of one scene.
    NamedAsset give(const gd::Variant &asset, const std::string &node = {});

private:
    std::vector<NamedAsset> remembered_, given_;
    std::string fallback_;
};

/// Finds the project's resources, outside the folders that the editor ignores.
class AssetFinder {
public:
    /// The add-on's own assets serve only where nothing else does.
    enum class Among : uint8_t { project, stock };

    /// Goes by a file's name, without folder or extension. Null if none of the class has this name. Of several it
    /// takes the first, with a warning.
    gd::Variant find(const std::string &class_name, const std::string &name, Among among,
                     std::vector<std::string> &warnings);
    /// The resource in the file at `path`, or in the project's copy of that file, or else a built-in copy with a
    /// warning. Null if there is none. `folder` is that of the scene or the preset that names it.
    gd::Variant load_file(const std::string &path, const std::string &folder, std::vector<std::string> &warnings);

private:
    void list(const std::string &folder, int depth);
    std::vector<std::string> paths_named(const std::string &name);
    /// Empty if the project has neither the file nor a copy.
    std::string find_file(const std::string &path, std::vector<std::string> &warnings);

    std::multimap<std::string, std::string> paths_;
    /// What load_file() has given, so that it warns of each file once.
    std::map<std::string, gd::Variant> loaded_;
    bool has_listed_ = false;
};

} // namespace splinelay::godot
