// The dense jobs that make a tube along the path.
#include <algorithm>
#include <array>
#include <cmath>

#include "baked.h"
#include "harness.h"

namespace {

constexpr uint32_t rings = 50, sides = 20, copies = 2000;
constexpr float radius = 100;

const SplinelayMesh *add_tube(Spline &spline, double length) {
    std::vector<Vertex> vertices;
    std::vector<uint16_t> indices;
    for (uint32_t ring = 0; ring < rings; ++ring) {
        for (uint32_t side = 0; side < sides; ++side) {
            const float u = static_cast<float>(ring) / (rings - 1), v = static_cast<float>(side) / sides;
            const float y = std::cos(v * 6.2831853F), z = std::sin(v * 6.2831853F);
            vertices.push_back({{u * static_cast<float>(length), radius * y, radius * z}, {0, y, z}, {u, v}});
            const uint32_t a = ring * sides + side, b = ring * sides + (side + 1) % sides;
            if (ring + 1 < rings) {
                for (const uint32_t index : {a, b, b + sides, a, b + sides, a + sides}) {
                    indices.push_back(static_cast<uint16_t>(index));
                }
            }
        }
    }
    return spline.add_mesh(vertices, indices);
}

// Times whole rebuilds of a spline that has its style, for each of `units`. `bytes_before` is from before the spline.
Figures time_baking(Spline &spline, Baked &baked, size_t units, double bytes_before) {
    const Paths paths = {wavy_path(1000, 0), wavy_path(1000, 1)};
    const auto lay_out = full_rebuild(spline, paths);
    const auto rebuild = [&] {
        lay_out();
        baked.bake(spline);
    };
    reset_peak_bytes();
    rebuild();
    const size_t bytes = baked.byte_count();
    const double peak = 1 + (peak_bytes() - bytes_before) / static_cast<double>(bytes);
    const auto [fill, memset] = fills(bytes);
    const std::vector<double> times = least_times(12, {rebuild, fill, memset});
    baked.check_tube(spline, radius, 0, 0.01);
    const auto count = static_cast<double>(units);
    return {{"ns", times[0] / count},
            {"fill_ns", times[1] / count},
            {"memset_ns", times[2] / count},
            {"peak_over_output", peak},
            {"steady_allocations", allocations_in(rebuild)}};
}

} // namespace

Figures bend(uint32_t threads) {
    constexpr size_t vertex_count = size_t{rings} * sides * copies;
    constexpr size_t index_count = size_t{rings - 1} * sides * 6 * copies;
    Baked baked(vertex_count, index_count);
    const double bytes_before = live_bytes();
    Spline spline(threads);
    SplinelayLayer layer;
    splinelay_layer_init(&layer, sizeof layer);
    layer.mesh = add_tube(spline, spline.length_of(wavy_path(1000, 0)) / (copies - 0.001));
    spline.set_layer(layer);
    Figures figures = time_baking(spline, baked, vertex_count, bytes_before);
    require(baked.vertex_count == vertex_count, "there are too few vertices");
    require(baked.index_count == index_count, "there are too few indices");
    return figures;
}

// The unit is a profile point on a ring, as Blender counts. We write more: the UV seam and chunk borders are doubled.
Figures loft(uint32_t threads) {
    constexpr size_t points = 16, steps_per_span = 100, steps = 999 * steps_per_span;
    std::array<SplinelayProfilePoint, points> profile{};
    for (size_t i = 0; i < points; ++i) {
        const double angle = 6.283185307179586 * static_cast<double>(i) / points;
        splinelay_profile_point_init(&profile[i], sizeof profile[i]);
        profile[i].position = {radius * std::sin(angle), radius * std::cos(angle)};
        profile[i].smooth = 1;
    }
    SplinelayLoft loft;
    splinelay_loft_init(&loft, sizeof loft);
    loft.profile = profile.data();
    loft.profile_count = points;
    loft.profile_stride = sizeof profile[0];
    loft.closed = 1;
    loft.subdivisions = 1;
    loft.ring_mode = SPLINELAY_RING_MODE_COUNT;
    loft.ring_count = steps_per_span;

    Baked baked((steps + 1000) * (points + 1), steps * points * 6);
    const double bytes_before = live_bytes();
    Spline spline(threads);
    require_ok(splinelay_spline_set_lofts(spline.handle, &loft, 1, sizeof loft, &last_error));
    Figures figures = time_baking(spline, baked, (steps + 1) * points, bytes_before);
    require(baked.index_count == steps * points * 6, "there are too few indices");
    return figures;
}
