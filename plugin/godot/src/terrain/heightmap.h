// Turns a terrain node's image into base heights.
#pragma once

#include "settings/terrain.h"

namespace splinelay::godot {

/// Each sample becomes a vertex, so a larger terrain needs an add-on with levels of detail.
constexpr double most_node_samples = 4097.0 * 4097.0;
/// This is Image's FORMAT_RF.
constexpr int format_red_float = 8;

struct BaseHeights {
    uint32_t columns = 0;
    uint32_t rows = 0;
    /// These are in metres, row by row. They are empty if there is a problem, or a texture is still being made.
    std::vector<float> heights;
    std::optional<std::string> problem;
};

/// `scale` is the node's, which stretches the heights and the cells.
BaseHeights read_heightmap(const TerrainSettings &settings, const gd::Vector3 &scale);

} // namespace splinelay::godot
