#include "base_heights.h"

#include <cstring>
#include <mutex>

namespace splinelay::host {
namespace {

// Bits are compared, so that a hole equals itself.
bool is_same_height(float a, float b) {
    uint32_t bits[2];
    std::memcpy(&bits[0], &a, sizeof a);
    std::memcpy(&bits[1], &b, sizeof b);
    return bits[0] == bits[1];
}

} // namespace

SplinelayTerrainDef BaseHeights::lend(const std::shared_ptr<BaseHeights> &heights) {
    using Share = std::shared_ptr<const BaseHeights>;
    SplinelayTerrainDef def;
    splinelay_terrain_def_init(&def, sizeof def);
    const TerrainGrid &grid = heights->grid_;
    def.columns = grid.columns;
    def.rows = grid.rows;
    def.origin = grid.origin;
    def.column_step = grid.column_step;
    def.row_step = grid.row_step;
    def.read = [](void *user, const TerrainWindow *window, float *into, uint32_t stride) {
        (*static_cast<Share *>(user))->read(*window, into, stride);
    };
    def.release = [](void *user) { delete static_cast<Share *>(user); };
    def.user = new Share(heights);
    return def;
}

void BaseHeights::read(const TerrainWindow &window, float *heights, size_t stride) const {
    const std::shared_lock<std::shared_mutex> lock(mutex_);
    for (uint32_t row = 0; row < window.rows; ++row) {
        std::copy_n(&heights_[index_of(window.column, window.row + row)], window.columns, heights + row * stride);
    }
}

std::vector<TerrainWindow> BaseHeights::write(const TerrainWindow &window, const float *heights) {
    std::vector<TerrainWindow> changed;
    const std::lock_guard<std::shared_mutex> lock(mutex_);
    for (const TerrainWindow &tile : grid_.tiles_over(window)) {
        const uint32_t end_column = std::min(tile.column + tile.columns, window.column + window.columns);
        const uint32_t end_row = std::min(tile.row + tile.rows, window.row + window.rows);
        uint32_t left = end_column;
        uint32_t right = 0;
        uint32_t top = end_row;
        uint32_t bottom = 0;
        for (uint32_t row = std::max(tile.row, window.row); row < end_row; ++row) {
            for (uint32_t column = std::max(tile.column, window.column); column < end_column; ++column) {
                const float height = heights[size_t{row - window.row} * window.columns + (column - window.column)];
                float &kept = heights_[index_of(column, row)];
                if (!is_same_height(kept, height)) {
                    kept = height;
                    left = std::min(left, column);
                    right = std::max(right, column);
                    top = std::min(top, row);
                    bottom = row;
                }
            }
        }
        if (top != end_row) {
            changed.push_back({left, top, right - left + 1, bottom - top + 1});
        }
    }
    return changed;
}

} // namespace splinelay::host
