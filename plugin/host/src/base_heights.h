// A terrain's base heights, which jobs read while the engine's thread edits them.
#pragma once

#include "splinelay/host/terrain.h"

#include <shared_mutex>

namespace splinelay::host {

// Each window that it is given must be on its grid.
class BaseHeights {
public:
    BaseHeights(const TerrainGrid &grid, std::vector<float> heights) : grid_(grid), heights_(std::move(heights)) {}

    // Gives what splinelay_level_set_terrain takes. The library then shares the heights until it releases them, since a
    // job may still be reading a terrain that has been replaced.
    static SplinelayTerrainDef lend(const std::shared_ptr<BaseHeights> &heights);

    const TerrainGrid &grid() const { return grid_; }
    void read(const TerrainWindow &window, float *heights, size_t stride) const;
    // Takes packed heights. Returns, for each tile in which some differed, the smallest window around those.
    std::vector<TerrainWindow> write(const TerrainWindow &window, const float *heights);

private:
    size_t index_of(uint32_t column, uint32_t row) const { return size_t{row} * grid_.columns + column; }

    const TerrainGrid grid_;
    mutable std::shared_mutex mutex_;
    std::vector<float> heights_;
};

} // namespace splinelay::host
