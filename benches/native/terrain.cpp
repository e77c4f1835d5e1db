// The jobs that shape a terrain: a winding road of 12 km, on 4,097 × 4,097 heights that are 1 m apart.
#ifndef FIRST_RELEASE
#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness.h"
#include "nearest_segment.h"

namespace {

constexpr uint32_t side = 4097;
constexpr double cell_size = 100;
constexpr double road_length = 1200000;
constexpr double road_width = 800;
constexpr double point_gap = 4500;
constexpr size_t tile_samples = size_t{SPLINELAY_TERRAIN_TILE_SIDE} * SPLINELAY_TERRAIN_TILE_SIDE;

// Hills of about 2 km, 500 m and 130 m across, which are 60 m, 12 m and 3 m high.
const std::vector<float> &hills() {
    static const std::vector<float> heights = [] {
        struct Wave {
            double height, across, down;
        };
        std::vector<float> all(size_t{side} * side);
        std::vector<double> along_row(side);
        for (const Wave &wave : {Wave{6000, 310, 370}, Wave{1200, 83, 71}, Wave{300, 19, 23}}) {
            for (size_t column = 0; column < side; ++column) {
                along_row[column] = wave.height * std::sin(static_cast<double>(column) / wave.across);
            }
            for (size_t row = 0; row < side; ++row) {
                const double factor = std::cos(static_cast<double>(row) / wave.down);
                for (size_t column = 0; column < side; ++column) {
                    all[row * side + column] += static_cast<float>(factor * along_row[column]);
                }
            }
        }
        return all;
    }();
    return heights;
}

void read_hills(void * /*user*/, const SplinelayTerrainWindow *window, float *heights, uint32_t stride) {
    const float *first = hills().data() + size_t{window->row} * side + window->column;
    for (size_t row = 0; row < window->rows; ++row) {
        std::copy_n(first + row * side, window->columns, heights + row * stride);
    }
}

// It sweeps to and fro across the map, with bends of down to about 80 m in radius.
Points winding_road() {
    Points points(static_cast<size_t>(std::ceil(road_length / point_gap)) + 1);
    SplinelayVec3 at = {200000, 30000, 0};
    for (size_t i = 0; i < points.size(); ++i) {
        splinelay_point_init(&points[i], sizeof points[i]);
        points[i].id = i + 1;
        points[i].position = at;
        const double along = static_cast<double>(i) * point_gap;
        const double heading = 1.8 * std::cos(along / 70000) + 0.7 * std::sin(along / 7000);
        at.x += point_gap * std::sin(heading);
        at.y += point_gap * std::cos(heading);
    }
    return points;
}

SplinelayEarthworks default_earthworks() {
    SplinelayEarthworks earthworks;
    splinelay_earthworks_init(&earthworks, sizeof earthworks);
    return earthworks;
}

// The road has a loft, and shapes the hills with the default settings.
class Site {
public:
    // Either way the road has the heights that `follow_ground` gives it, so both move about the same ground.
    Site(uint32_t threads, bool follows_ground) : road(threads), points(winding_road()) {
        require_ok(splinelay_level_create(road.world, nullptr, &level_, &last_error));
        SplinelayTerrainDef def;
        splinelay_terrain_def_init(&def, sizeof def);
        def.columns = def.rows = side;
        def.column_step.x = def.row_step.y = cell_size;
        def.read = read_hills;
        require_ok(splinelay_level_set_terrain(level_, &def, &last_error));
        require_ok(splinelay_spline_set_level(road.handle, level_, &last_error));
        set_loft();
        set_land(true);
        require(std::abs(road.length_of(points) / road_length - 1) < 0.02, "the road is not 12 km long");
        if (!follows_ground) {
            keep_heights();
        }
        require(splinelay_layout_warning_count(road.layout) == 0, "the road has a warning");
    }
    ~Site() { splinelay_level_free(level_); }
    Site(const Site &) = delete;
    Site &operator=(const Site &) = delete;

    // Gives each dirty tile a part of `heights`.
    std::vector<SplinelayTerrainBuffers> take_tiles(std::vector<float> &heights) {
        uint32_t count = 0;
        const auto capacity = static_cast<uint32_t>(windows_.size());
        require_ok(splinelay_level_take_dirty_tiles(level_, windows_.data(), capacity, &count, &last_error));
        heights.resize(std::max(heights.size(), count * tile_samples));
        std::vector<SplinelayTerrainBuffers> tiles(count);
        for (size_t i = 0; i < count; ++i) {
            splinelay_terrain_buffers_init(&tiles[i], sizeof tiles[i]);
            tiles[i].window = windows_[i];
            tiles[i].heights = &heights[i * tile_samples];
        }
        return tiles;
    }

    void shape(const std::vector<SplinelayTerrainBuffers> &tiles) const {
        require_ok(splinelay_level_shape_terrain(level_, tiles.data(), static_cast<uint32_t>(tiles.size()),
                                                 sizeof tiles[0], nullptr, 0, nullptr, &last_error));
    }

    SplinelayVec3 position_at(double distance) const {
        SplinelayTransform transform;
        require_ok(splinelay_layout_transform_at(road.layout, distance, &transform, &last_error));
        return transform.position;
    }

    Spline road;
    Points points;

private:
    void set_loft() const {
        std::array<SplinelayProfilePoint, 2> profile{};
        for (SplinelayProfilePoint &point : profile) {
            splinelay_profile_point_init(&point, sizeof point);
        }
        profile[0].position.side = -road_width / 2;
        profile[1].position.side = road_width / 2;
        SplinelayLoft loft;
        splinelay_loft_init(&loft, sizeof loft);
        loft.profile = profile.data();
        loft.profile_count = 2;
        loft.profile_stride = sizeof profile[0];
        require_ok(splinelay_spline_set_lofts(road.handle, &loft, 1, sizeof loft, &last_error));
    }

    void set_land(bool follows_ground) const {
        SplinelayFollowGround follow;
        splinelay_follow_ground_init(&follow, sizeof follow);
        follow.has_max_slope = 1;
        follow.max_slope = 6;
        const SplinelayEarthworks earthworks = default_earthworks();
        SplinelayLand land;
        splinelay_land_init(&land, sizeof land);
        land.follow_ground = follows_ground ? &follow : nullptr;
        land.terrain = &earthworks;
        require_ok(splinelay_spline_set_land(road.handle, &land, &last_error));
    }

    // Gives the points the path's heights, in place of `follow_ground`.
    void keep_heights() {
        for (SplinelayPoint &point : points) {
            SplinelayStation station{};
            station.kind = SPLINELAY_STATION_KIND_POINT;
            station.point = point.id;
            double distance = 0;
            require_ok(splinelay_layout_station_distance(road.layout, &station, &distance, &last_error));
            point.position.z = position_at(distance).z;
        }
        set_land(false);
        road.set_points(points);
        road.rebuild();
    }

    SplinelayLevel *level_ = nullptr;
    std::vector<SplinelayTerrainWindow> windows_ = std::vector<SplinelayTerrainWindow>(size_t{side} * side / 64 / 60);
};

// The rival's segments are 8 m long, as our longest are, and its bed is widened as ours is.
NearestSegmentJob rival_of(const Site &site) {
    const SplinelayEarthworks earthworks = default_earthworks();
    const auto tangent = [](double degrees) { return static_cast<float>(std::tan(degrees * M_PI / 180)); };
    NearestSegmentJob job{};
    job.base = hills().data();
    job.side = side;
    job.cell_size = cell_size;
    job.half_width = static_cast<float>(road_width / 2 + cell_size * std::sqrt(2.0));
    job.sink = static_cast<float>(earthworks.sink);
    job.reach = static_cast<float>(earthworks.reach);
    job.cut_tangent = tangent(earthworks.cut_slope);
    job.fill_tangent = tangent(earthworks.fill_slope);
    const double length = splinelay_layout_length(site.road.layout);
    job.line.resize(static_cast<size_t>(length / 800) + 1);
    for (size_t i = 0; i < job.line.size(); ++i) {
        job.line[i] = site.position_at(length * static_cast<double>(i) / static_cast<double>(job.line.size() - 1));
    }
    return job;
}

// The two differ a little wherever the road climbs, since a cone of ours may come from a place that is not the nearest.
double count_moved_samples(const std::vector<SplinelayTerrainBuffers> &tiles, const float *rivals) {
    double moved = 0;
    double alike = 0;
    for (const SplinelayTerrainBuffers &tile : tiles) {
        std::array<float, tile_samples> base{};
        read_hills(nullptr, &tile.window, base.data(), tile.window.columns);
        for (size_t i = 0; i < size_t{tile.window.columns} * tile.window.rows; ++i) {
            if (tile.heights[i] != base[i] || rivals[i] != base[i]) {
                moved += 1;
                alike += std::abs(tile.heights[i] - rivals[i]) < 50 ? 1 : 0;
            }
        }
        rivals += tile_samples;
    }
    require(moved > road_length * road_width / (cell_size * cell_size), "the road moves too little ground");
    require(alike > 0.95 * moved, "the rival shapes other ground");
    return moved;
}

} // namespace

Figures terrain_shape(uint32_t threads) {
    const double held_before = live_bytes();
    reset_peak_bytes();
    Site site(threads, true);
    std::vector<float> heights;
    const std::vector<SplinelayTerrainBuffers> tiles = site.take_tiles(heights);
    const double building_peak = peak_bytes() - held_before;
    const double held = live_bytes() - held_before;
    reset_peak_bytes();
    site.shape(tiles);
    const double shaping_peak = peak_bytes() - held_before;

    std::vector<float> rivals_heights(heights.size());
    std::vector<SplinelayTerrainBuffers> rivals_tiles = tiles;
    for (size_t i = 0; i < tiles.size(); ++i) {
        rivals_tiles[i].heights = &rivals_heights[i * tile_samples];
    }
    const NearestSegmentJob rival = rival_of(site);
    shape_by_boxes(rival, rivals_tiles);
    const std::vector<float> by_boxes = rivals_heights;
    const std::vector<double> least =
        least_times(4, {[&] { site.shape(tiles); }, [&] { shape_by_boxes(rival, rivals_tiles); },
                        [&] { shape_by_blocks(rival, rivals_tiles); }});
    require(rivals_heights == by_boxes, "the two rivals differ");
    const auto count = static_cast<double>(tiles.size());
    const double peak = std::max(building_peak, shaping_peak);
    return {{"ns", least[0] / count},
            {"baseline_ns", std::min(least[1], least[2]) / count},
            {"boxes_ns", least[1] / count},
            {"blocks_ns", least[2] / count},
            {"tiles", count},
            {"moved_samples", count_moved_samples(tiles, rivals_heights.data())},
            {"bytes", peak / count},
            {"peak_bytes", peak},
            {"shaping_bytes", shaping_peak - held}};
}

Figures terrain_drag(uint32_t threads, bool follows_ground) {
    Site site(threads, follows_ground);
    std::vector<float> all_heights;
    const std::vector<SplinelayTerrainBuffers> all_tiles = site.take_tiles(all_heights);

    // Points along the whole road are each dragged 2 m to and fro, since what a drag costs depends on the place.
    constexpr size_t places = 8;
    std::vector<std::function<void()>> works;
    std::vector<float> heights;
    double drag_count = 0;
    double tile_count = 0;
    for (size_t place = 0; place < places; ++place) {
        const auto index = static_cast<uint32_t>((2 * place + 1) * site.points.size() / (2 * places));
        works.emplace_back([&, index, shift = 200.0]() mutable {
            SplinelayPoint &point = site.points[index];
            point.position.x += shift;
            shift = -shift;
            require_ok(splinelay_spline_edit_points(site.road.handle, index, 1, &point, 1, sizeof point, &last_error));
            site.road.rebuild();
            const std::vector<SplinelayTerrainBuffers> tiles = site.take_tiles(heights);
            require(!tiles.empty(), "a drag makes no tile dirty");
            site.shape(tiles);
            drag_count += 1;
            tile_count += static_cast<double>(tiles.size());
        });
    }
    works.emplace_back([&] { site.shape(all_tiles); });
    const std::vector<double> least = least_times(6, works);
    return {{"ns", std::accumulate(least.begin(), least.end() - 1, 0.0) / places},
            {"slowest_ns", *std::max_element(least.begin(), least.end() - 1)},
            {"baseline_ns", least.back()},
            {"tiles", tile_count / drag_count}};
}
#endif
