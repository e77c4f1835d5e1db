// What the properties of SplinelayTerrain3D are read into. Its lengths stay in metres.
#pragma once

#include "settings/schema.h"

namespace splinelay::godot {

/// A tile's vertices hold this many weights, in two attributes.
constexpr size_t terrain_paint_count = 8;

struct TerrainSettings {
    TerrainSettings();

    uint64_t format = 1;
    gd::Variant heightmap;
    gd::Variant size;
    gd::Variant height_range;
    double cell_size = 0;
    gd::Variant material;
    std::vector<std::string> paint_labels;
    gd::Variant ground_color;
    gd::Variant slope_color;
    gd::Variant paint_colors;
    uint32_t collision = 1;
    uint32_t cast_shadows = 1;
    NodeSettings nodes;
};

/// Describes the node's properties alone.
gd::Class describe_terrain_settings();

} // namespace splinelay::godot
