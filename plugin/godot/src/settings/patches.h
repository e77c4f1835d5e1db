// The settings of the SplinelayPatches3D node.
#pragma once

#include "settings/kinds.h"
#include "splinelay/host/map.h"

namespace splinelay::godot {

struct PatchMaterial {
    std::string texture;
    SplinelayHandle material = 0;
};

struct PatchSettings {
    uint64_t format = 1;
    std::string map_file;
    host::MapDef map;
    host::TessellationDef tessellation;
    SplinelayHandle material = 0;
    std::vector<PatchMaterial> texture_materials;
    SplinelayCollision collision = SPLINELAY_COLLISION_QUERY_AND_PHYSICS;
    uint32_t cast_shadows = 1;
    uint32_t receive_decals = 1;
    double cull_distance = 0;
    NodeSettings nodes;
};

gd::Class describe_patch_material();
/// The node's properties alone.
gd::Class describe_patch_settings();

} // namespace splinelay::godot
