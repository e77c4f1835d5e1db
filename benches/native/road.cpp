// The jobs that rebuild a real road: about 20 pieces to a span, and meshes of tens of vertices.
#include "road.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "baked.h"
#include "baseline.h"

double road_number = 0;

namespace {

constexpr size_t short_points = 4;
constexpr baseline::Row rail_row = {200, 400};
constexpr float rail_radius = 15;
// The ground is never farther above the road than this, so that no ray starts below it.
constexpr double ray_start = 5000;

Points road(size_t point_count, double lift) {
    Points points(point_count);
    double heading = 0.3;
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < point_count; ++i) {
        const auto at = static_cast<double>(i);
        splinelay_point_init(&points[i], sizeof points[i]);
        points[i].id = i + 1;
        points[i].position = {x, y + lift * static_cast<double>(i % 3), 900 * std::sin(0.23 * at) + lift};
        heading += 0.55 * std::sin((0.9 + road_number / 10) * at) + 0.2 * std::sin(2.3 * at + road_number);
        const double step = 4500 + 1500 * std::sin(1.7 * at);
        x += step * std::cos(heading);
        y += step * std::sin(heading);
    }
    return points;
}

// A rail of 2 m, with 12 sides and 5 rings: as low in polygons as game kits are.
baseline::Mesh rail_mesh() {
    constexpr size_t rings = 5;
    constexpr size_t sides = 12;
    baseline::Mesh rail = {{}, {}, sides};
    for (size_t ring = 0; ring < rings; ++ring) {
        for (size_t side = 0; side < sides; ++side) {
            const float u = static_cast<float>(ring) / (rings - 1);
            const float v = static_cast<float>(side) / sides;
            const float y = std::cos(v * 6.2831853F);
            const float z = std::sin(v * 6.2831853F);
            rail.vertices.push_back({{200 * u - 100, rail_radius * y, rail_radius * z}, {0, y, z}, {u, v}});
            const size_t a = ring * sides + side;
            const size_t b = ring * sides + (side + 1) % sides;
            for (const size_t index : {a, a + sides, b, b, a + sides, b + sides}) {
                rail.indices.push_back(static_cast<uint16_t>(index));
            }
        }
    }
    // The last ring has none after it to join.
    rail.indices.resize((rings - 1) * sides * 6);
    return rail;
}

SplinelayLayer rail_layer(Spline &spline, SplinelayLayerMode mode) {
    const baseline::Mesh rail = rail_mesh();
    SplinelayLayer layer;
    splinelay_layer_init(&layer, sizeof layer);
    layer.mode = mode;
    layer.mesh = spline.add_mesh(rail.vertices, rail.indices);
    layer.offset.y = rail_row.offset;
    return layer;
}

void trace_hill(void *, SplinelayGroundOn, uint32_t, const SplinelayGroundRay *rays, SplinelayGroundHit *hits,
                uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        const SplinelayVec3 &origin = rays[i].origin;
        const double depth = std::clamp(origin.z - baseline::hill(origin.x, origin.y), 0.0, rays[i].length);
        hits[i] = {SPLINELAY_TRACE_RESULT_HIT, 0, depth, {-1e-3, 2e-3, 1}};
    }
}

// Runs `check` on the position of a piece in the middle of each run, and returns how many pieces there are.
size_t checked_count(const Spline &spline, const std::function<void(SplinelayVec3)> &check) {
    size_t count = 0;
    for (const SplinelayRun &run : spline.runs()) {
        const uint32_t middle = run.count / 2;
        if (run.instances != nullptr) {
            const float *at = run.instances[middle].position;
            check({run.origin.x + at[0], run.origin.y + at[1], run.origin.z + at[2]});
        } else {
            check(run.segments[middle].start.position);
        }
        count += run.count;
    }
    return count;
}

size_t count_beside_road(const Spline &spline, double tolerance = 0.01) {
    return checked_count(spline, [&](SplinelayVec3 position) {
        require(std::abs(spline.gap_to(position) - rail_row.offset) <= tolerance, "a piece is off its offset");
    });
}

// Gives `work` each of the two paths in turn.
template <class Work> std::function<void()> alternating(const Paths &paths, Work work) {
    return [&paths, work, turn = size_t{0}]() mutable { work(paths[++turn % 2]); };
}

// One rebuild of a short spline is too brief for the clock.
std::function<void()> repeated(size_t times, std::function<void()> work) {
    return [times, work = std::move(work)] {
        for (size_t i = 0; i < times; ++i) {
            work();
        }
    };
}

Figures curve_along(uint32_t threads, size_t point_count, size_t rebuilds) {
    const Paths paths = roads(point_count);
    Spline spline(threads);
    spline.set_layer(rail_layer(spline, SPLINELAY_LAYER_MODE_CURVE));
    baseline::Plugin rival;
    return race(
        40, repeated(rebuilds, full_rebuild(spline, paths)),
        repeated(rebuilds, alternating(paths, [&](const Points &points) { rival.lay_curve(points, rail_row); })), [&] {
            return Counts{rebuilds * count_beside_road(spline), rebuilds * rival.ends.size() / 2};
        });
}

// Rebuilds and bakes as an editor does, which keeps the last geometry to learn what changed.
std::function<void()> rebuild_and_bake(Spline &spline, const Paths &paths, Baked &baked, Baked::Geometry &geometry) {
    return [&, rebuild = full_rebuild(spline, paths)] {
        rebuild();
        geometry = baked.bake(spline, geometry.get());
    };
}

Figures figures_of(const std::array<double, 2> &times, Counts counts) {
    const auto ours = static_cast<double>(counts[0]);
    const auto rival = static_cast<double>(counts[1]);
    require(std::abs(ours / rival - 1) < 0.1, "the baseline's count differs from ours");
    return {{"ns", times[0] / ours}, {"baseline_ns", times[1] / rival}};
}

} // namespace

Paths roads(size_t point_count) {
    return {road(point_count, 0), road(point_count, 7)};
}

Figures race(int rounds, const std::function<void()> &ours, const std::function<void()> &rival,
             const std::function<Counts()> &counts) {
    const std::vector<std::function<void()>> works = {ours, rival};
    const std::vector<double> times = least_times(rounds, works);
    Figures figures = figures_of({times[0], times[1]}, counts());
    figures["steady_allocations"] = allocations_in(works[0]);
    return figures;
}

Figures road_line(uint32_t threads) {
    const Paths paths = roads(road_points);
    Spline spline(threads);
    spline.set_layer(rail_layer(spline, SPLINELAY_LAYER_MODE_LINE));
    baseline::Plugin rival;
    return race(100, full_rebuild(spline, paths),
                alternating(paths, [&](const Points &points) { rival.lay_line(points, rail_row); }), [&] {
                    return Counts{count_beside_road(spline), rival.instances.size()};
                });
}

Figures road_curve(uint32_t threads) {
    return curve_along(threads, road_points, 1);
}

Figures road_short(uint32_t threads) {
    return curve_along(threads, short_points, 50);
}

Figures road_ground(uint32_t threads) {
    const Paths paths = roads(road_points);
    Spline spline(threads);
    spline.set_ground(trace_hill, nullptr);
    SplinelayGround ground;
    splinelay_ground_init(&ground, sizeof ground);
    ground.above = ray_start;
    SplinelayLayer layer = rail_layer(spline, SPLINELAY_LAYER_MODE_LINE);
    // The rival has one ray for each piece, and sinking would take three.
    ground.sink = 0;
    layer.ground = &ground;
    spline.set_layer(layer);
    const auto check = [](SplinelayVec3 position) {
        require(std::abs(position.z - baseline::hill(position.x, position.y)) < 0.01, "a piece is off the ground");
    };
    baseline::Plugin rival;
    return race(40, full_rebuild(spline, paths),
                alternating(paths, [&](const Points &points) { rival.lay_line_on_hill(points, rail_row); }), [&] {
                    return Counts{checked_count(spline, check), rival.instances.size()};
                });
}

Figures road_varied(uint32_t threads, SplinelayLayerMode mode) {
    constexpr baseline::Scatter scatter = {0.1, 20, 5};
    Paths paths = roads(road_points);
    for (Points &points : paths) {
        for (SplinelayPoint &point : points) {
            const auto at = static_cast<double>(point.id);
            point.roll = 8 * std::sin(0.9 * at);
            point.scale = {1, 1 + 0.3 * std::sin(0.5 * at), 1 + 0.3 * std::cos(0.4 * at)};
        }
    }
    SplinelayRandom random;
    splinelay_random_init(&random, sizeof random);
    random.scale_uniform = {1 - scatter.scale, 1 + scatter.scale};
    random.offset_y = {-scatter.offset, scatter.offset};
    random.yaw = {-scatter.yaw, scatter.yaw};
    Spline spline(threads);
    SplinelayLayer layer = rail_layer(spline, mode);
    layer.random = &random;
    spline.set_layer(layer);

    const bool is_line = mode == SPLINELAY_LAYER_MODE_LINE;
    baseline::Plugin rival;
    const auto lay = [&](const Points &points) {
        is_line ? rival.scatter_line(points, rail_row, scatter) : rival.scatter_curve(points, rail_row, scatter);
    };
    return race(40, full_rebuild(spline, paths), alternating(paths, lay), [&] {
        return Counts{count_beside_road(spline, scatter.offset + 0.01),
                      is_line ? rival.instances.size() : rival.scaled_ends.size() / 2};
    });
}

Figures road_bend(uint32_t threads) {
    const Paths paths = roads(road_points);
    const baseline::Mesh rail = rail_mesh();
    Spline spline(threads);
    spline.set_layer(rail_layer(spline, SPLINELAY_LAYER_MODE_CURVE));
    Baked baked(size_t{1} << 18, size_t{6} << 18);
    Baked::Geometry geometry(nullptr, splinelay_geometry_free);
    baseline::Plugin rival;
    return race(10, rebuild_and_bake(spline, paths, baked, geometry),
                alternating(paths, [&](const Points &points) { rival.bend(points, rail_row, rail); }), [&] {
                    baked.check_tube(spline, rail_radius, rail_row.offset, 0.05);
                    return Counts{baked.vertex_count, rival.baked.vertices.size()};
                });
}

// A carriageway of 8 m with a camber, whose rings are 2 m apart and have their centres on the ground.
Figures road_loft(uint32_t threads) {
    constexpr double ring_step = 200;
    constexpr float half_width = 400;
    constexpr float camber = 10;
    std::array<SplinelayProfilePoint, 9> profile{};
    std::vector<Vertex> rival_profile;
    for (size_t i = 0; i < profile.size(); ++i) {
        const float across = static_cast<float>(i) / 4 - 1;
        const Vertex vertex = {
            {0, half_width * across, -camber * across * across}, {0, 2 * camber * across / half_width, 1}, {0, across}};
        rival_profile.push_back(vertex);
        splinelay_profile_point_init(&profile[i], sizeof profile[i]);
        profile[i].position = {vertex.position[1], vertex.position[2]};
        profile[i].smooth = 1;
    }
    SplinelayLoftGround ground;
    splinelay_loft_ground_init(&ground, sizeof ground);
    ground.follow_hills = ground.follow_hollows = 1;
    ground.follow_across = 0;
    ground.above = ray_start;
    SplinelayLoft loft;
    splinelay_loft_init(&loft, sizeof loft);
    loft.profile = profile.data();
    loft.profile_count = profile.size();
    loft.profile_stride = sizeof profile[0];
    loft.subdivisions = 1;
    loft.tolerance = 0;
    loft.max_step = loft.probe_step = ring_step;
    loft.ground = &ground;

    const Paths paths = roads(road_points);
    Spline spline(threads);
    spline.set_ground(trace_hill, nullptr);
    require_ok(splinelay_spline_set_lofts(spline.handle, &loft, 1, sizeof loft, &last_error));
    Baked baked(size_t{1} << 16, size_t{6} << 16);
    Baked::Geometry geometry(nullptr, splinelay_geometry_free);
    const auto check = [](const Vertex &, SplinelayVec3 position) {
        // The ground's slope across the road adds up to 1 cm.
        const double depth = baseline::hill(position.x, position.y) - position.z;
        require(depth > -1 && depth < camber + 1, "a vertex is off the ground");
    };
    baseline::Plugin rival;
    return race(20, rebuild_and_bake(spline, paths, baked, geometry),
                alternating(paths, [&](const Points &points) { rival.loft_on_hill(points, ring_step, rival_profile); }),
                [&] {
                    baked.sample(check);
                    return Counts{baked.vertex_count, rival.baked.vertices.size()};
                });
}

// A level's load: each spline is made, built once and kept. Freeing them is not timed.
Figures road_load(uint32_t threads) {
    constexpr size_t spline_count = 2000;
    const Points points = road(short_points, 0);
    Spline model(threads);
    std::array<SplinelayLayer, 2> layers{};
    layers.fill(rail_layer(model, SPLINELAY_LAYER_MODE_CURVE));
    layers[1].mode = SPLINELAY_LAYER_MODE_LINE;

    std::vector<std::pair<SplinelaySpline *, SplinelayLayout *>> loaded(spline_count);
    const auto load = [&] {
        for (auto &[spline, layout] : loaded) {
            require_ok(splinelay_spline_create(model.world, &spline, &last_error));
            require_ok(
                splinelay_spline_set_layers(spline, layers.data(), layers.size(), sizeof layers[0], &last_error));
            require_ok(splinelay_spline_set_points(spline, points.data(), short_points, sizeof points[0], &last_error));
            require_ok(splinelay_spline_rebuild(spline, nullptr, &layout, &last_error));
        }
    };
    const auto unload = [&] {
        for (const auto &[spline, layout] : loaded) {
            splinelay_layout_free(layout);
            splinelay_spline_free(spline);
        }
    };
    baseline::Plugin rival;
    std::vector<std::pair<std::vector<baseline::End>, std::vector<baseline::Instance>>> kept;
    kept.reserve(spline_count);
    const auto load_rival = repeated(spline_count, [&] {
        rival.lay_curve(points, rail_row);
        rival.lay_line(points, rail_row);
        kept.emplace_back(rival.ends, rival.instances);
    });
    std::array<double, 2> least = {HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < 10; ++round) {
        least[0] = std::min(least[0], time_of(load));
        least[1] = std::min(least[1], time_of(load_rival));
        kept.clear();
        unload();
    }

    const double bytes_before = live_bytes();
    const size_t allocations_before = allocation_count();
    load();
    const double bytes = (live_bytes() - bytes_before) / spline_count;
    const double allocations = static_cast<double>(allocation_count() - allocations_before) / spline_count;
    model.layout = std::exchange(loaded.back().second, nullptr);
    unload();

    double result_bytes = 0;
    for (const SplinelayRun &run : model.runs()) {
        const size_t each = run.instances != nullptr ? sizeof(SplinelayInstance) : sizeof(SplinelaySegment);
        result_bytes += static_cast<double>(run.count * each);
    }
    const size_t pieces = count_beside_road(model);
    const size_t rival_pieces = rival.ends.size() / 2 + rival.instances.size();
    Figures figures = figures_of(least, {spline_count * pieces, spline_count * rival_pieces});
    figures.insert({{"bytes", bytes / static_cast<double>(pieces)},
                    {"bytes_over_results", bytes / result_bytes},
                    {"allocations_per_spline", allocations}});
    return figures;
}
