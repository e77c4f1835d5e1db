// A style without a shape, to and from the TOML that scene files link to.
#pragma once

#include "splinelay/host/settings.h"

#include <functional>
#include <map>
#include <string_view>

namespace splinelay::host {

struct PresetMesh : Defaulted<SplinelayPresetMesh, splinelay_preset_mesh_init> {
    // In a preset that was read it is an empty stand-in. Replace it by a mesh of your own before you call set_preset(),
    // or let that call ask you for one.
    Mesh mesh;
    std::string name;
    std::string file;
    std::string node;
    // What the layers and fills of a preset that was read point to, whatever `mesh` has become.
    Mesh stand_in;

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&PresetMesh::mesh, &Raw::mesh);
        visit(&PresetMesh::name, &Raw::name);
        visit(&PresetMesh::file, &Raw::file);
        visit(&PresetMesh::node, &Raw::node);
    }
};

// Keys and values that no setting holds: see SplinelayPresetExtra. Store them with their owner, and give them back.
using Extras = std::map<std::string, std::string>;

// What reading does with lofts, layers, rows and fills that are turned off.
enum class Disabled : uint8_t {
    // They are only among the preset's extras.
    carried,
    // They are in the input's lists, each with the extra "enabled".
    listed,
};

struct Preset {
    // Only its mode, priority, lofts, layers, actor rows, fills, zones, channels, clearing, land and steps count. In a
    // preset that was read, its optional zones are all those that it speaks of.
    Input input;
    // Each mesh, material and class that the input uses.
    std::vector<PresetMesh> meshes;
    std::map<SplinelayHandle, std::string> materials;
    std::map<SplinelayHandle, std::string> classes;

    Extras extras;
    // By the place in the input's list.
    std::map<size_t, Extras> loft_extras;
    std::map<size_t, Extras> layer_extras;
    std::map<size_t, Extras> actor_row_extras;
    std::map<size_t, Extras> fill_extras;

    // What could not be converted of a Dagor class.
    std::vector<Warning> warnings;

    // The bytes of a file that a Dagor class includes, if there is one. See SplinelayReadInclude for the path.
    using ReadInclude = std::function<std::optional<std::string>(const std::string &path)>;

    // Whether it ends in .blk.
    static bool is_dagor_class(const std::string &name);
    // `name` stands before the line in messages, and says whether the bytes are TOML or a Dagor class.
    static Preset read(std::string_view bytes, const std::string &name, Status &status,
                       const ReadInclude &read_include = nullptr, Disabled disabled = Disabled::carried);
    std::string write(Status &status) const;

    // Finds one of `meshes` by its mesh or its stand-in. Null if there is none.
    const PresetMesh *find(const Mesh &mesh) const;
};

// How the engine finds its own asset for each of a preset's names. Each is asked once for each name that is in use.
struct PresetAssets {
    using FindHandle = std::function<SplinelayHandle(const std::string &name)>;

    // Make the mesh with the scale, forward axis and pivot of the PresetMesh. This is not asked for one whose `mesh`
    // you have replaced.
    std::function<Mesh(const PresetMesh &named)> mesh;
    // Zero is none. Without these two, the handles stay the keys of Preset::materials and Preset::classes.
    FindHandle material;
    FindHandle actor_class;
};

// Replaces the input's mode, priority, lofts, layers, actor rows, fills, zones, channels, clearing, land and steps by
// the preset's, without the items that are turned off. The zones that it names become the input's optional ones.
// A name that gets no mesh is an error, and the input then stays as it was.
Status set_preset(Input &input, const Preset &preset, const PresetAssets &assets = {});

} // namespace splinelay::host
