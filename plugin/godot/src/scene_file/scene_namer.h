// Names the assets of a scene file. The command has no project to search, so each mesh gets a file or a box, and each
// material a look.
#pragma once

#include "preset/namer.h"
#include "scene_file/side_files.h"

namespace splinelay::godot {

class SceneNamer final : public AssetNamer {
public:
    SceneNamer(const std::string &path, SideFiles &side_files, std::vector<std::string> &warnings)
        : AssetNamer(path), side_files_(side_files), warnings_(warnings) {}

    using AssetNamer::relative;

    /// Takes the looks out of a preset's extras, since a scene has them once, and drops the meshes that it does not
    /// use.
    void settle(host::Preset &text);
    /// Gives a look to a name that has none yet.
    void offer_look(const std::string &name, const gd::Variant &material);
    /// Gives all the scene's looks, as extras.
    const host::Extras &looks() const { return looks_; }
    /// Gives the name of a GLB file beside the scene, or an empty text if the mesh has no triangles.
    std::string write_mesh(const MeshSettings &mesh, const std::string &title);

private:
    void locate(const MeshSettings &mesh, const std::string &earlier_file, host::PresetMesh &named) override;
    void describe(const std::string &name, const gd::Variant &material, host::Preset &text) override;

    /// Gives the path to write for a material's texture, which is empty if it has none.
    std::string texture_of(const gd::Variant &material, const std::string &name);
    /// Gives nothing if the look names its texture from a folder that is no longer known.
    std::optional<std::string> moved(const std::string &look) const;

    SideFiles &side_files_;
    std::vector<std::string> &warnings_;
    host::Extras looks_;
    /// These are the names whose looks come from materials that are in use.
    std::set<std::string> described_;
};

} // namespace splinelay::godot
