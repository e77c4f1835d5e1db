#include "splinelay/host/terrain.h"

#include <tuple>

namespace splinelay::host {

bool TerrainGrid::contains(const TerrainWindow &window) const {
    return sample_count(window) > 0 && uint64_t{window.column} + window.columns <= columns &&
           uint64_t{window.row} + window.rows <= rows;
}

TerrainWindow TerrainGrid::grown(const TerrainWindow &window, uint32_t margin) const {
    const auto grow = [margin](uint32_t first, uint32_t count, uint32_t limit) {
        const uint32_t begin = std::min(first - std::min(first, margin), limit);
        const auto end = static_cast<uint32_t>(std::min<uint64_t>(uint64_t{first} + count + margin, limit));
        return std::pair(begin, end - begin);
    };
    const auto [column, column_count] = grow(window.column, window.columns, columns);
    const auto [row, row_count] = grow(window.row, window.rows, rows);
    return {column, row, column_count, row_count};
}

std::vector<TerrainWindow> TerrainGrid::tiles_over(const TerrainWindow &window) const {
    constexpr uint32_t side = SPLINELAY_TERRAIN_TILE_SIDE;
    const TerrainWindow part = grown(window, 0);
    std::vector<TerrainWindow> tiles;
    if (sample_count(part) == 0) {
        return tiles;
    }
    for (uint32_t row = part.row / side * side; row < part.row + part.rows; row += side) {
        for (uint32_t column = part.column / side * side; column < part.column + part.columns; column += side) {
            tiles.push_back({column, row, std::min(side, columns - column), std::min(side, rows - row)});
        }
    }
    return tiles;
}

SplinelayVec3 TerrainGrid::place_of(double column, double row) const {
    return {origin.x + column * column_step.x + row * row_step.x, origin.y + column * column_step.y + row * row_step.y,
            origin.z + column * column_step.z + row * row_step.z};
}

bool TerrainGrid::operator==(const TerrainGrid &other) const {
    const auto is_same = [](const SplinelayVec3 &a, const SplinelayVec3 &b) {
        return std::tie(a.x, a.y, a.z) == std::tie(b.x, b.y, b.z);
    };
    return columns == other.columns && rows == other.rows && is_same(origin, other.origin) &&
           is_same(column_step, other.column_step) && is_same(row_step, other.row_step);
}

std::vector<uint8_t> ShapedTile::weights_of(size_t paint) const {
    const size_t stride = paint_count();
    std::vector<uint8_t> map(heights.size());
    for (size_t i = 0; paint < stride && i < map.size(); ++i) {
        map[i] = weights[i * stride + paint];
    }
    return map;
}

} // namespace splinelay::host
