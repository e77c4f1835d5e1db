// The grid of heights that an engine lends to a Level, and the shaped tiles that it gets back.
#pragma once

#include "splinelay/host/objects.h"

#include <algorithm>

namespace splinelay::host {

// A rectangle of samples: {column, row, columns, rows}.
using TerrainWindow = SplinelayTerrainWindow;

inline size_t sample_count(const TerrainWindow &window) {
    return size_t{window.columns} * window.rows;
}

// Where a terrain's samples lie, in the world. Heights count upward from the origin, in the host's units.
struct TerrainGrid {
    uint32_t columns = 0;
    uint32_t rows = 0;
    // The first sample is here if its height is zero.
    SplinelayVec3 origin{};
    // These lead to the next sample in a row, and to the one in the next row. Both must be level.
    SplinelayVec3 column_step{};
    SplinelayVec3 row_step{};

    TerrainWindow whole() const { return {0, 0, columns, rows}; }
    // Whether the window has samples, and all of them are on the grid.
    bool contains(const TerrainWindow &window) const;
    // Adds `margin` samples on each side, as far as the grid reaches. A mesh's seams and normals need such a border.
    TerrainWindow grown(const TerrainWindow &window, uint32_t margin) const;
    // Gives the level's tiles that overlap a window, row by row.
    std::vector<TerrainWindow> tiles_over(const TerrainWindow &window) const;
    // Gives the place in the world of a sample whose height is zero.
    SplinelayVec3 place_of(double column, double row) const;

    bool operator==(const TerrainGrid &other) const;
    bool operator!=(const TerrainGrid &other) const { return !(*this == other); }
};

// One window of the terrain as the splines shape it. Each array is packed, row by row.
struct ShapedTile {
    TerrainWindow window{};
    // A sample that no spline moves has the very bits of the base.
    std::vector<float> heights;
    // A sample has 1 if the four cells around it are to be left out, and otherwise 0.
    std::vector<uint8_t> holes;
    // Each sample has a byte for each paint that was asked for, from 0 to 255.
    std::vector<uint8_t> weights;

    size_t paint_count() const { return heights.empty() ? 0 : weights.size() / heights.size(); }
    // Gives one paint's weight for each sample, by its place among the names that were asked for.
    std::vector<uint8_t> weights_of(size_t paint) const;
};

// Copies a window's packed samples, of `channels` items each, to their place in an array for the whole grid.
template <typename Item>
void copy_to_grid(const TerrainGrid &grid, const TerrainWindow &window, const std::vector<Item> &samples, Item *whole,
                  size_t channels = 1) {
    const size_t row_length = window.columns * channels;
    for (size_t row = 0; row < window.rows; ++row) {
        std::copy_n(samples.data() + row * row_length, row_length,
                    whole + ((window.row + row) * grid.columns + window.column) * channels);
    }
}

// All that an engine must write to bring its terrain up to date. A sample that no update has covered is the base,
// without holes or paint.
struct TerrainUpdate {
    // These name the tiles' weights, in order.
    std::vector<std::string> paint_names;
    // The names differ from those of the last update. Every tile that may have paint is then among the tiles, so the
    // engine can start its weight maps again from zero.
    bool has_new_paints = false;
    std::vector<ShapedTile> tiles;

    bool is_empty() const { return tiles.empty() && !has_new_paints; }
};

} // namespace splinelay::host
