// Finds Godot's asset for each name in a preset file or a scene file. The presets of one scene share what it finds.
#pragma once

#include "assets.h"
#include "preset/names.h"
#include "splinelay/host/preset.h"

#include <tuple>

namespace splinelay::godot {

class AssetMatcher {
public:
    /// How the file's paths are kept for the next save. Those that are whole do not depend on where that goes.
    enum class Paths : uint8_t { as_written, whole };

    /// `path` is the file's, and `looks` are the extras that describe its materials.
    AssetMatcher(const std::string &path, host::Extras looks, Paths paths, std::vector<std::string> &warnings);

    // Each of these gives a stand-in, with a warning, for what is not found. It adds what it gives to `names`.
    /// `extras` are those of the mesh's preset.
    MeshSettings mesh(const host::PresetMesh &named, const host::Extras &extras, std::vector<NamedAsset> &names);
    void find_materials(const host::Preset &text, Assets &assets, std::vector<NamedAsset> &names);

    gd::Variant actor_scene(const std::string &name);
    /// Gives the project's material of this name, or else the one that the file describes; null if there is neither.
    gd::Variant described_material(const std::string &name);
    /// Gives the Mesh or PackedScene of a file that the text names; null if it cannot be had.
    gd::Variant load_file(const std::string &file) {
        return finder_.load_file(path_of(file), folder_.to_string(), warnings_);
    }
    std::string path_of(const std::string &file) const { return path_from(folder_, file); }
    /// Gives the extras with their textures' paths as they are to be kept.
    host::Extras to_keep(host::Extras extras) const;

private:
    std::string to_keep(const std::string &file) const;
    /// Gives the asset with the first of `names` that any has, of the first of the classes; null if there is none.
    gd::Variant find(const std::vector<std::string> &class_names, const std::vector<std::string> &names,
                     AssetFinder::Among among);
    /// Gives the project's asset, or else the add-on's, or else a stand-in that keeps the name for saving.
    gd::Variant match(const std::vector<std::string> &class_names, const std::vector<std::string> &names,
                      const char *stand_in);
    /// It ends the last warning, which says what is missing.
    gd::Variant stand_in_for(const std::string &name, const char *class_name);
    gd::Variant make_box(const host::PresetMesh &named, const host::Extras &extras);
    /// Gives a Mesh or a PackedScene.
    gd::Variant match_file(const host::PresetMesh &named);

    gd::Variant folder_;
    host::Extras looks_;
    Paths paths_;
    std::vector<std::string> &warnings_;
    AssetFinder finder_;
    std::map<std::string, gd::Variant> described_;
    /// These are by their class and their name.
    std::map<std::pair<std::string, std::string>, gd::Variant> matched_;
    /// These are by their name, their file and their node.
    std::map<std::tuple<std::string, std::string, std::string>, gd::Variant> meshes_;
};

} // namespace splinelay::godot
