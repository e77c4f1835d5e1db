// A road and a fence on a lent terrain, and the copy of that terrain which an engine would keep.
#pragma once

#include "stage.h"

namespace splinelay::host::test {

inline double rolling_hills(double x, double y) {
    return 500 * std::sin(x / 2300) + 300 * std::cos(y / 1700 + x / 5100);
}

// The grid has cells of 1 m, and reaches from (-5,000, -10,000) to (25,000, 10,000). The road is 8 m wide, and runs
// along X from 0 to 20,000. The fence stands on the ground 8 m to its side.
struct Valley {
    const TerrainGrid grid{301, 201, {-5000, -10000, 0}, {100, 0, 0}, {0, 100, 0}};
    Stage road;
    Stage fence;
    Level level = road.level;
    std::vector<float> base;
    // It changes only through updates.
    ShapedTile shown;
    std::vector<std::string> shown_paints;

    Valley() {
        fence.join(road);
        for (int i = 0; i <= 10; ++i) {
            road.input.points.push_back(point_at(2000 * i));
        }
        road.add_loft(800);
        road.input.land.terrain.emplace();
        fence.input.points = {point_at(1000, 800), point_at(19000, 800)};
        fence.add_layer(SPLINELAY_LAYER_MODE_LINE, 200).ground.emplace();
        lend(rolling_hills);
    }

    Earthworks &earthworks() {
        return road.input.land.terrain ? *road.input.land.terrain : road.input.land.terrain.emplace();
    }

    void lend(const Terrain &height) {
        std::vector<float> heights;
        for (uint32_t row = 0; row < grid.rows; ++row) {
            for (uint32_t column = 0; column < grid.columns; ++column) {
                const SplinelayVec3 place = grid.place_of(column, row);
                heights.push_back(static_cast<float>(height(place.x, place.y)));
            }
        }
        lend_heights(heights);
    }

    void lend_heights(const std::vector<float> &heights) {
        base = heights;
        REQUIRE(level.set_terrain(grid, base).ok());
        shown = {grid.whole(), base, std::vector<uint8_t>(base.size()), {}};
        shown_paints.clear();
    }

    // Changes the base, here and in the level.
    void raise(const TerrainWindow &window, float lift) {
        std::vector<float> heights = level.base_heights(window);
        for (float &height : heights) {
            height += lift;
        }
        copy_to_grid(grid, window, heights, base.data());
        REQUIRE(level.set_base_heights(window, heights).ok());
    }

    const Input &input_of(const SplineActor &actor) const {
        return &actor == road.actor.get() ? road.input : fence.input;
    }

    // Returns how many rebuilds it took.
    size_t settle() {
        size_t count = 0;
        level.settle([&](SplineActor &stale) {
            ++count;
            REQUIRE(stale.rebuild(input_of(stale)).ok());
        });
        return count;
    }

    // Returns how many tiles it wrote.
    size_t update() {
        Status status;
        const TerrainUpdate changes = level.take_terrain_update(status);
        REQUIRE_MESSAGE(status.ok(), status.message);
        REQUIRE(changes.has_new_paints == (changes.paint_names != shown_paints));
        if (changes.has_new_paints) {
            shown_paints = changes.paint_names;
            shown.weights.assign(base.size() * shown_paints.size(), 0);
        }
        for (const ShapedTile &tile : changes.tiles) {
            copy_to_grid(grid, tile.window, tile.heights, shown.heights.data());
            copy_to_grid(grid, tile.window, tile.holes, shown.holes.data());
            copy_to_grid(grid, tile.window, tile.weights, shown.weights.data(), shown_paints.size());
        }
        return changes.tiles.size();
    }

    void build() {
        fence.rebuild();
        road.rebuild();
        settle();
        update();
    }

    size_t index_at(double x, double y) const {
        return static_cast<size_t>((y - grid.origin.y) / 100) * grid.columns +
               static_cast<size_t>((x - grid.origin.x) / 100);
    }
    double height_at(double x, double y) const { return shown.heights[index_at(x, y)]; }

    // Compares with a new level, which is built in the other order and shaped as one window.
    void check_against_fresh() const {
        Valley fresh;
        fresh.lend_heights(base);
        fresh.road.input = road.input;
        fresh.fence.input = fence.input;
        fresh.road.actor->point_ids().restore(road.actor->point_ids().saved());
        fresh.road.rebuild();
        fresh.fence.rebuild();
        fresh.settle();
        Status status;
        const ShapedTile whole = fresh.level.shape_terrain({grid.whole()}, fresh.level.paint_names(), status).at(0);
        CHECK((shown.heights == whole.heights));
        CHECK((shown.holes == whole.holes));
        CHECK((shown.weights == whole.weights));
        CHECK((road.engine.picture() == fresh.road.engine.picture()));
        CHECK((fence.engine.picture() == fresh.fence.engine.picture()));
    }
};

inline Paint paint_of(const char *name, double width) {
    Paint paint;
    paint.name = name;
    paint.has_width = 1;
    paint.width = width;
    return paint;
}

} // namespace splinelay::host::test
