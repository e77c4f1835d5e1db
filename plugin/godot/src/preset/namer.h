// Gives Godot's assets their names in a preset file or a scene file. The presets of one scene share one namer.
#pragma once

#include "assets.h"
#include "preset/names.h"
#include "splinelay/host/preset.h"

#include <set>

namespace splinelay::godot {

/// This names the assets of a preset file, which may leave it to a scene to say what a name means.
class AssetNamer {
public:
    /// `path` is that of the file that is written.
    explicit AssetNamer(const std::string &path);
    AssetNamer(const AssetNamer &) = delete;
    AssetNamer &operator=(const AssetNamer &) = delete;
    virtual ~AssetNamer() = default;

    /// Read the settings that are to be named with these.
    Assets &assets() { return assets_; }
    /// Prefers the names of materials and classes that a preset, or the root of an imported scene, remembers.
    void recall(const gd::Variant &holder);

    // Each of these adds the names to `text`.
    /// Gives a stand-in, which only tells the meshes apart. It is empty if the settings have no mesh.
    /// `names` belongs to `text`, since two presets of a scene may mean different meshes by one name.
    host::Mesh name_mesh(const MeshSettings &mesh, Namer &names, host::Preset &text);
    /// Gives zero for a null scene.
    SplinelayHandle name_class(const gd::Variant &scene, host::Preset &text);
    /// Names the materials that were read since the last call.
    void name_materials(host::Preset &text);

protected:
    /// Says where the command finds a mesh. `earlier_file` is what the opened file said.
    virtual void locate(const MeshSettings &mesh, const std::string &earlier_file, host::PresetMesh &named);
    /// Brings a material's look among the extras of `text` up to date.
    virtual void describe(const std::string &name, const gd::Variant &material, host::Preset &text);

    /// Gives the path from the file's folder.
    std::string relative(const std::string &path) const { return path_to(folder_, path); }

private:
    /// Gives the path to an asset's file. The `earlier` one stays if it leads there, or to a copy.
    std::string file_of(const gd::Variant &asset, const std::string &earlier) const;
    const std::string &name_once(const gd::Variant &asset, Namer &namer);

    gd::Variant folder_;
    Assets assets_;
    Namer material_names_{"material"}, scene_names_{"scene"};
    /// These three are by object id, which for a mesh is hashed with its settings.
    std::set<uint64_t> recalled_;
    std::map<uint64_t, std::string> names_;
    std::map<uint64_t, host::PresetMesh> meshes_;
};

} // namespace splinelay::godot
