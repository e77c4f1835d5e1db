// One of Godot's meshes, as the library and the generated nodes need it. All splines that use a mesh share this.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/objects.h"

#include <map>
#include <memory>

namespace splinelay::godot {

struct MeshSettings : host::MeshDef {
    gd::Variant resource;
    /// Without a `resource`, this PackedScene's meshes serve: those of one node if that is named.
    gd::Variant scene;
    std::string node;
    gd::Variant hull_scene;

    /// The mesh, or else the scene, or else null.
    const gd::Variant &source() const { return resource.object() ? resource : scene; }
};

class MeshAsset {
public:
    /// Null, with the reason in `problem`, if the mesh cannot be laid.
    static std::shared_ptr<MeshAsset> load(const MeshSettings &settings, std::string &problem);

    /// The resource has changed, so the next load() reads it again.
    void expire() { expired_ = true; }

    /// The mesh with these materials on its surfaces, for a MultiMesh, which cannot override them one by one.
    gd::Variant with_materials(const std::vector<gd::Variant> &materials);
    const std::vector<gd::Variant> &shapes(SplinelayCollider collider, SplinelayAgainst against);

    /// The Mesh that rigid pieces draw.
    gd::Variant resource;
    /// The mesh or scene that it was read from.
    gd::Variant source;
    gd::Variant hull_scene;
    bool has_hulls = false;
    /// One for each surface. The handle of each is its object's id.
    std::vector<gd::Variant> materials;
    /// One for each surface.
    std::vector<std::string> slot_names;
    SplinelayHandle handle = 0;
    host::Mesh mesh;

private:
    bool expired_ = false;
    std::map<std::pair<SplinelayCollider, SplinelayAgainst>, std::vector<gd::Variant>> shapes_;
    /// The object ids of materials, and of the copy that has them. A copy lasts as long as a node draws it.
    std::map<std::vector<uint64_t>, uint64_t> copies_;
};

} // namespace splinelay::godot
