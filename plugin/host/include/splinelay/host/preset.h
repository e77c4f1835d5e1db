// A style without a shape, to and from the TOML that scene files link to.
#pragma once

#include "splinelay/host/settings.h"

#include <functional>
#include <map>
#include <string_view>

namespace splinelay::host {

struct PresetMesh : Defaulted<SplinelayPresetMesh, splinelay_preset_mesh_init> {
    // In a preset that was read it is an empty stand-in: replace it by a mesh of your own.
    Mesh mesh;
    std::string name;
    std::string file;
    std::string node;
};

struct Preset {
    // Only its mode, priority, lofts, layers, actor rows, zones, channels and clearing count.
    Input input;
    // Each mesh, material and class that the input uses.
    std::vector<PresetMesh> meshes;
    std::map<SplinelayHandle, std::string> materials;
    std::map<SplinelayHandle, std::string> classes;

    // What could not be converted of a Dagor class.
    std::vector<Warning> warnings;

    // The bytes of a file that a Dagor class includes, if there is one. See SplinelayReadInclude for the path.
    using ReadInclude = std::function<std::optional<std::string>(const std::string &path)>;

    // Whether it ends in .blk.
    static bool is_dagor_class(const std::string &name);
    // `name` stands before the line in messages, and says whether the bytes are TOML or a Dagor class.
    static Preset read(std::string_view bytes, const std::string &name, Status &status,
                       const ReadInclude &read_include = nullptr);
    std::string write(Status &status) const;

    // Null if it is not among `meshes`.
    const PresetMesh *find(const Mesh &mesh) const;
};

} // namespace splinelay::host
