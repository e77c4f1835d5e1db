// A grid of streets with pavements, whose junctions are all worked out and written.
#ifndef FIRST_RELEASE
#include <cmath>

#include "baked.h"
#include "harness.h"

namespace {

constexpr double block = 10000;

class Grid {
public:
    // It has `side` junctions each way. A spline is either one block long, or runs through the whole grid.
    Grid(uint32_t threads, size_t side, GridOf kind) : owner_(threads) {
        require_ok(splinelay_level_create(owner_.world, nullptr, &level_, &last_error));
        const size_t blocks = kind == GridOf::blocks ? 1 : side - 1;
        for (size_t line = 0; line < 2 * side; ++line) {
            for (size_t first = 0; first + 1 < side; first += blocks) {
                const size_t row = line / 2;
                add(line % 2 == 1, block * static_cast<double>(row), first, blocks);
                if (line == side / 2 * 2 && first <= side / 2 && side / 2 < first + blocks) {
                    dragged_ = {streets_.size() - 1, 2 * (side / 2 - first) + 1};
                }
            }
        }
    }
    ~Grid() {
        for (Street &street : streets_) {
            splinelay_spline_free(street.spline);
        }
        splinelay_level_free(level_);
    }
    Grid(const Grid &) = delete;
    Grid &operator=(const Grid &) = delete;

    // Bends the middle of a block in the middle of the grid, which turns the arms of two junctions.
    void drag(double by) {
        Street &street = streets_[dragged_[0]];
        street.points[dragged_[1]].position.y += by;
        set_points(street);
    }

    // Rebuilds, and writes the chunks that have changed. Returns how many vertices those have.
    size_t rebuild(Baked &baked) {
        SplinelayLevelChanges *changes = nullptr;
        require_ok(splinelay_level_rebuild(level_, nullptr, &changes, &last_error));
        size_t vertices = 0;
        for (uint32_t i = 0; i < splinelay_level_changes_count(changes); ++i) {
            SplinelayLevelChange change;
            require_ok(splinelay_level_changes_get(changes, i, &change, sizeof change, &last_error));
            require(change.error == nullptr, "a street failed");
            Baked::Geometry &geometry = streets_[change.user_handle].geometry;
            geometry = baked.bake_changes(owner_.world, change.layout, geometry.get());
            vertices += baked.vertex_count;
        }
        splinelay_level_changes_free(changes);
        return vertices;
    }

    size_t junction_count() const {
        SplinelayRoadGraph *graph = nullptr;
        require_ok(splinelay_level_road_graph(level_, &graph, &last_error));
        const size_t count = splinelay_road_graph_junction_count(graph);
        splinelay_road_graph_free(graph);
        return count;
    }

private:
    struct Street {
        SplinelaySpline *spline = nullptr;
        Points points;
        Baked::Geometry geometry = {nullptr, splinelay_geometry_free};
    };

    // The street has a point at each junction, and one in the middle of each block.
    void add(bool is_along_y, double across, size_t first, size_t blocks) {
        Street &street = streets_.emplace_back();
        street.points.resize(2 * blocks + 1);
        for (size_t i = 0; i < street.points.size(); ++i) {
            const double along = block * static_cast<double>(2 * first + i) / 2;
            splinelay_point_init(&street.points[i], sizeof street.points[i]);
            street.points[i].id = i + 1;
            street.points[i].position = is_along_y ? SplinelayVec3{across, along, 0} : SplinelayVec3{along, across, 0};
        }
        require_ok(splinelay_spline_create(owner_.world, &street.spline, &last_error));
        require_ok(splinelay_spline_set_user_handle(street.spline, streets_.size() - 1, &last_error));
        require_ok(splinelay_spline_set_name(street.spline, std::to_string(streets_.size()).c_str(), &last_error));
        set_style(street.spline);
        set_points(street);
        require_ok(splinelay_spline_set_level(street.spline, level_, &last_error));
    }

    static void set_points(const Street &street) {
        const auto count = static_cast<uint32_t>(street.points.size());
        require_ok(splinelay_spline_set_points(street.spline, street.points.data(), count, sizeof(SplinelayPoint),
                                               &last_error));
    }

    // The carriageway has a crown, and each pavement a kerb.
    static void set_style(SplinelaySpline *spline) {
        const double outlines[3][3][2] = {
            {{-320, 0}, {0, 6}, {320, 0}}, {{-520, 12}, {-320, 12}, {-320, 0}}, {{320, 0}, {320, 12}, {520, 12}}};
        SplinelayProfilePoint profiles[3][3];
        SplinelayLoft lofts[3];
        for (size_t i = 0; i < 3; ++i) {
            for (size_t j = 0; j < 3; ++j) {
                splinelay_profile_point_init(&profiles[i][j], sizeof profiles[i][j]);
                profiles[i][j].position = {outlines[i][j][0], outlines[i][j][1]};
            }
            splinelay_loft_init(&lofts[i], sizeof lofts[i]);
            lofts[i].material = i == 0 ? 1 : 2;
            lofts[i].profile = profiles[i];
            lofts[i].profile_count = 3;
            lofts[i].profile_stride = sizeof(SplinelayProfilePoint);
        }
        require_ok(splinelay_spline_set_lofts(spline, lofts, 3, sizeof lofts[0], &last_error));
        SplinelayRoad road;
        splinelay_road_init(&road, sizeof road);
        SplinelayLand land;
        splinelay_land_init(&land, sizeof land);
        land.road = &road;
        require_ok(splinelay_spline_set_land(spline, &land, &last_error));
    }

    Spline owner_;
    SplinelayLevel *level_ = nullptr;
    std::vector<Street> streets_;
    // These are the indices of a street and of its point.
    std::array<size_t, 2> dragged_{};
};

} // namespace

Figures grid_build(uint32_t threads, size_t side, GridOf kind) {
    Baked baked(1 << 20, 1 << 22);
    const auto count = static_cast<double>(side * side);
    const double bytes_before = live_bytes();
    Figures figures = {{"ns", INFINITY}};
    {
        Grid grid(threads, side, kind);
        figures["vertices"] = static_cast<double>(grid.rebuild(baked)) / count;
        figures["bytes"] = (live_bytes() - bytes_before) / count;
        require(grid.junction_count() == side * side, "a junction is missing");
    }
    for (int round = 0; round < 4; ++round) {
        std::unique_ptr<Grid> grid;
        const double time = time_of([&] {
            grid = std::make_unique<Grid>(threads, side, kind);
            grid->rebuild(baked);
        });
        figures["ns"] = std::fmin(figures["ns"], time / count);
    }
    return figures;
}

Figures grid_drag(uint32_t threads, size_t side, GridOf kind) {
    Baked baked(1 << 20, 1 << 22);
    Grid grid(threads, side, kind);
    grid.rebuild(baked);
    constexpr int drags = 10;
    size_t vertices = 0;
    const auto drag = [&] {
        for (int i = 0; i < drags; ++i) {
            grid.drag(i < drags / 2 ? 50 : -50);
            vertices = grid.rebuild(baked);
        }
    };
    const double time = least_times(8, {drag})[0];
    return {{"ns", time / drags}, {"vertices", static_cast<double>(vertices)}};
}
#endif
