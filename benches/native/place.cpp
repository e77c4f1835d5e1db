// The dense jobs that place instances, at about 1,000 to a span.
#include <algorithm>
#include <array>
#include <cmath>

#include "baseline.h"
#include "harness.h"

namespace {

constexpr size_t million = 1000000;

// A Line layer whose mesh is one step long.
SplinelayLayer line_layer(Spline &spline, double step) {
    const SplinelayBounds bounds = {{-step / 2, -5, 0}, {step / 2, 5, 100}};
    SplinelayMeshDef mesh;
    splinelay_mesh_def_init(&mesh, sizeof mesh);
    mesh.bounds = &bounds;
    SplinelayLayer layer;
    splinelay_layer_init(&layer, sizeof layer);
    layer.mode = SPLINELAY_LAYER_MODE_LINE;
    layer.mesh = spline.add_mesh(mesh);
    layer.max_pieces = 20 * million;
    return layer;
}

double step_for(Spline &spline, const Points &points, size_t pieces) {
    return spline.length_of(points) / (static_cast<double>(pieces) - 0.25);
}

// Checks a piece of each run against the f64 query, and returns how many pieces there are.
size_t checked_count(const Spline &spline, double tolerance) {
    size_t count = 0;
    for (const SplinelayRun &run : spline.runs()) {
        const SplinelayInstance &piece = run.instances[run.count / 2];
        const SplinelayVec3 position = {run.origin.x + piece.position[0], run.origin.y + piece.position[1],
                                        run.origin.z + piece.position[2]};
        require(spline.gap_to(position, run.distance + piece.distance) <= tolerance, "an instance is off the path");
        count += run.count;
    }
    return count;
}

// Times `work` in turns with a plain `place` of a million, which is its baseline.
Figures beside_plain(uint32_t threads, const Paths &paths, const std::function<void()> &work) {
    Spline plain(threads);
    plain.set_layer(line_layer(plain, step_for(plain, paths[0], million)));
    const std::vector<double> times = least_times(3, {work, full_rebuild(plain, paths)});
    return {{"ns", times[0] / million}, {"baseline_ns", times[1] / million}};
}

constexpr double ground_height = -1000;

// Level ground. `user` counts the calls.
void trace_plane(void *user, SplinelayGroundOn, uint32_t, const SplinelayGroundRay *rays, SplinelayGroundHit *hits,
                 uint32_t count) {
    ++*static_cast<size_t *>(user);
    for (uint32_t i = 0; i < count; ++i) {
        hits[i] = {SPLINELAY_TRACE_RESULT_HIT, 0, rays[i].origin.z - ground_height, {0, 0, 1}};
    }
}

} // namespace

Figures place(uint32_t threads, size_t points, size_t pieces) {
    const Paths paths = {wavy_path(points, 0), wavy_path(points, 1)};
    const double bytes_before = live_bytes();
    Spline spline(threads);
    const double step = step_for(spline, paths[0], pieces), count = static_cast<double>(pieces);
    spline.set_layer(line_layer(spline, step));
    spline.rebuild();
    const double first_bytes = live_bytes() - bytes_before;

    baseline::Plugin rival;
    std::vector<std::function<void()>> works = {full_rebuild(spline, paths)};
    const bool has_rivals = threads == 1 && pieces <= million && points <= 1000;
    if (has_rivals) {
        const auto [fill, memset] = fills(pieces * sizeof(SplinelayInstance));
        works.insert(works.end(), {fill, memset, [&] { rival.lay_line(paths[0], {step, 0}); }});
    }
    const std::vector<double> times = least_times(pieces < 1000 ? 2000 : pieces > million ? 6 : 12, works);
    require(checked_count(spline, 0.01) == pieces, "the count is wrong");

    Figures figures = {
        {"ns", times[0] / count}, {"bytes", first_bytes / count}, {"steady_allocations", allocations_in(works[0])}};
    if (has_rivals) {
        require(rival.instances.size() + 2 >= pieces, "the baseline's count is wrong");
        figures.insert(
            {{"fill_ns", times[1] / count}, {"memset_ns", times[2] / count}, {"baseline_ns", times[3] / count}});
    }
    return figures;
}

Figures place_full(uint32_t threads) {
    Paths paths = {wavy_path(1000, 0), wavy_path(1000, 1)};
    for (auto &path : paths) {
        for (SplinelayPoint &point : path) {
            const auto at = static_cast<double>(point.id);
            point.roll = 20 * std::sin(0.9 * at);
            point.scale = {1 + 0.1 * std::sin(at), 1 + 0.3 * std::sin(0.5 * at), 1 + 0.3 * std::cos(0.4 * at)};
        }
    }
    SplinelayRandom random;
    splinelay_random_init(&random, sizeof random);
    random.scale_uniform = random.scale_x = random.scale_y = random.scale_z = {0.9, 1.1};
    random.offset_x = random.offset_y = random.offset_z = {-20, 20};
    random.roll = random.pitch = random.yaw = {-10, 10};
    random.flip_x = random.flip_y = 1;
    std::array<SplinelayRange, 10> hidden{};
    for (size_t i = 0; i < hidden.size(); ++i) {
        splinelay_range_init(&hidden[i], sizeof hidden[i]);
        hidden[i].begin = {SPLINELAY_STATION_KIND_PERCENT, 0, 5 + 10 * static_cast<double>(i), 0, {}};
        hidden[i].length = 5000;
    }
    const SplinelayHandle other_material = 7;

    Spline spline(threads);
    SplinelayLayer layer = line_layer(spline, step_for(spline, paths[0], million));
    layer.random = &random;
    layer.hidden = hidden.data();
    layer.hidden_count = hidden.size();
    layer.hidden_stride = sizeof hidden[0];
    layer.materials = &other_material;
    layer.material_count = 1;
    layer.every = 3;
    spline.set_layer(layer);
    spline.rebuild();
    const size_t pieces = checked_count(spline, 45);
    require(pieces > million * 99 / 100 && pieces < million, "the hidden ranges are wrong");
    require(splinelay_layout_group_count(spline.layout) == 2, "there are not two groups");

    const auto work = full_rebuild(spline, paths);
    const auto [fill, memset] = fills(pieces * sizeof(SplinelayInstance));
    const std::vector<double> times = least_times(12, {work, fill, memset});
    const auto count = static_cast<double>(pieces);
    return {{"ns", times[0] / count},
            {"fill_ns", times[1] / count},
            {"memset_ns", times[2] / count},
            {"steady_allocations", allocations_in(work)}};
}

Figures place_fitted(uint32_t threads, SplinelayFit fit) {
    const Paths paths = {wavy_path(1000, 0), wavy_path(1000, 1)};
    Spline spline(threads);
    SplinelayLayer layer = line_layer(spline, step_for(spline, paths[0], million));
    layer.fit = fit;
    spline.set_layer(layer);
    const auto work = full_rebuild(spline, paths);
    Figures figures = beside_plain(threads, paths, work);
    // The path holds a quarter of a piece less than a million, and a chord's middle is a little off it.
    const size_t pieces = checked_count(spline, fit == SPLINELAY_FIT_CHORD ? 0.05 : 0.01);
    require(pieces == (fit == SPLINELAY_FIT_STRETCH ? million : million - 1), "the count is wrong");
    figures["steady_allocations"] = allocations_in(work);
    return figures;
}

Figures place_ground(uint32_t threads) {
    const Paths paths = {wavy_path(1000, 0), wavy_path(1000, 1)};
    size_t calls = 0;
    Spline spline(threads);
    spline.set_ground(trace_plane, &calls);

    SplinelayGround ground;
    splinelay_ground_init(&ground, sizeof ground);
    SplinelayLayer layer = line_layer(spline, step_for(spline, paths[0], million));
    ground.sink = 0;
    layer.ground = &ground;
    spline.set_layer(layer);
    const auto work = full_rebuild(spline, paths);
    Figures figures = beside_plain(threads, paths, work);
    calls = 0;
    work();
    figures["trace_calls"] = static_cast<double>(calls);
    figures["steady_allocations"] = allocations_in(work);

    size_t pieces = 0;
    for (const SplinelayRun &run : spline.runs()) {
        const double height = run.origin.z + run.instances[run.count / 2].position[2];
        require(std::abs(height - ground_height) < 0.01, "an instance is off the ground");
        pieces += run.count;
    }
    require(pieces == million, "the count is wrong");
    return figures;
}

Figures edit(uint32_t threads, size_t points) {
    const Paths paths = {wavy_path(points, 0), wavy_path(points, 1)};
    Spline spline(threads);
    SplinelayLayer layer = line_layer(spline, step_for(spline, paths[0], points * 1000));
    layer.restart = SPLINELAY_RESTART_POINT;
    spline.set_layer(layer);
    const double full = least_times(2, {full_rebuild(spline, paths)})[0];
    spline.length_of(paths[0]);

    size_t turn = 0, changed = 0;
    const auto move_point = [&] {
        const SplinelayPoint &point = paths[++turn % 2][500];
        require_ok(splinelay_spline_edit_points(spline.handle, 500, 1, &point, 1, sizeof point, &last_error));
        spline.rebuild();
        changed = 0;
        for (uint32_t i = 0; i < splinelay_layout_change_count(spline.layout); ++i) {
            SplinelayChange change;
            SplinelayRun run;
            require_ok(splinelay_layout_change(spline.layout, i, &change, sizeof change, &last_error));
            require_ok(splinelay_layout_change_run(spline.layout, i, &run, sizeof run, &last_error));
            changed += change.count;
        }
    };
    const double time = least_times(300, {move_point})[0];
    require(splinelay_layout_change_count(spline.layout) == 4 && changed > 3000, "other than four spans changed");
    checked_count(spline, 0.01);
    return {{"ns", time}, {"baseline_ns", full}, {"steady_allocations", allocations_in(move_point)}};
}
