// A square wood of scattered trees, which is planted afresh or has one corner dragged.
#ifndef FIRST_RELEASE
#include <cmath>

#include "harness.h"

namespace {

constexpr double spacing = 300;

// One side has a tip, whose base is twice `half_base` long.
Points outline(size_t trees, double half_base, double tip, double height) {
    const double half = spacing * std::sqrt(2.79 * static_cast<double>(trees)) / 2;
    const double corners[7][2] = {{-half, -half},    {half, -half}, {half, -half_base}, {half + tip, 0},
                                  {half, half_base}, {half, half},  {-half, half}};
    Points points(7);
    for (size_t i = 0; i < points.size(); ++i) {
        splinelay_point_init(&points[i], sizeof points[i]);
        points[i].id = i + 1;
        points[i].type = SPLINELAY_POINT_TYPE_LINEAR;
        points[i].position = {corners[i][0], corners[i][1], height};
    }
    return points;
}

void plant(Spline &spline) {
    SplinelaySplineSettings settings;
    splinelay_spline_settings_init(&settings, sizeof settings);
    settings.closed = 1;
    require_ok(splinelay_spline_set_settings(spline.handle, &settings, &last_error));
    const SplinelayBounds bounds = {{-150, -150, 0}, {150, 150, 900}};
    SplinelayMeshDef mesh;
    splinelay_mesh_def_init(&mesh, sizeof mesh);
    mesh.bounds = &bounds;
    SplinelayFill fill;
    splinelay_fill_init(&fill, sizeof fill);
    fill.kind = SPLINELAY_FILL_KIND_SCATTER;
    fill.mesh = spline.add_mesh(mesh);
    fill.spacing = spacing;
    require_ok(splinelay_spline_set_fills(spline.handle, &fill, 1, sizeof fill, &last_error));
}

double tree_count(const Spline &spline) {
    double count = 0;
    for (const SplinelayRun &run : spline.runs()) {
        count += run.count;
    }
    return count;
}

} // namespace

Figures wood(uint32_t threads, size_t trees) {
    // The two outlines lie at different heights, so no tree can be kept.
    const Paths paths = {outline(trees, 1000, 0, 0), outline(trees, 1000, 0, 100)};
    const double bytes_before = live_bytes();
    Spline spline(threads);
    plant(spline);
    const std::function<void()> work = full_rebuild(spline, paths);
    work();
    const double count = tree_count(spline), bytes = live_bytes() - bytes_before;
    require(std::fabs(count / static_cast<double>(trees) - 1) < 0.02, "the wood has the wrong number of trees");
    return {{"ns", least_times(5, {work})[0] / count}, {"bytes", bytes / count}, {"trees", count}};
}

Figures wood_drag(uint32_t threads, size_t trees, double reach) {
    const Paths paths = {outline(trees, reach, 0, 0), outline(trees, reach, reach, 0)};
    Spline spline(threads);
    plant(spline);
    const std::function<void()> drag = full_rebuild(spline, paths);
    drag();
    const double before = tree_count(spline);
    drag();
    const double changed = std::fabs(tree_count(spline) - before);
    const auto there_and_back = [&] {
        drag();
        drag();
    };
    return {{"ns", least_times(10, {there_and_back})[0] / 2}, {"trees", changed}};
}
#endif
