// The jobs that make a tube along the path, in one interleaved vertex buffer and one index buffer.
#include <algorithm>
#include <array>
#include <cmath>

#include "harness.h"

namespace {

constexpr uint32_t rings = 50, sides = 20, copies = 2000;
constexpr float radius = 100;

struct Vertex {
    float position[3], normal[3], uv[2];
};

const SplinelayMesh *add_tube(Spline &spline, double length) {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    for (uint32_t ring = 0; ring < rings; ++ring) {
        for (uint32_t side = 0; side < sides; ++side) {
            const float u = static_cast<float>(ring) / (rings - 1), v = static_cast<float>(side) / sides;
            const float y = std::cos(v * 6.2831853F), z = std::sin(v * 6.2831853F);
            vertices.push_back({{u * static_cast<float>(length), radius * y, radius * z}, {0, y, z}, {u, v}});
            const uint32_t a = ring * sides + side, b = ring * sides + (side + 1) % sides;
            if (ring + 1 < rings) {
                indices.insert(indices.end(), {a, b, b + sides, a, b + sides, a + sides});
            }
        }
    }
    SplinelayMeshPart part;
    splinelay_mesh_part_init(&part, sizeof part);
    part.vertex_count = static_cast<uint32_t>(vertices.size());
    part.index_count = static_cast<uint32_t>(indices.size());
    part.indices = indices.data();
    part.positions = {vertices[0].position, sizeof(Vertex)};
    part.normals = {vertices[0].normal, sizeof(Vertex)};
    part.uv_sets[0] = {vertices[0].uv, sizeof(Vertex)};
    SplinelayMeshDef def;
    splinelay_mesh_def_init(&def, sizeof def);
    def.parts = &part;
    def.part_count = 1;
    def.part_stride = sizeof part;
    return spline.add_mesh(def);
}

struct Baked {
    Baked(size_t most_vertices, size_t exact_indices) : vertices(most_vertices), indices(exact_indices) {}

    std::vector<Vertex> vertices;
    std::vector<uint16_t> indices;
    size_t vertex_count = 0;
    std::vector<SplinelayPrimitiveBuffers> targets;
    std::vector<SplinelayVec3> origins;

    void bake(const Spline &spline) {
        SplinelayGeometry *geometry = nullptr;
        require_ok(
            splinelay_geometry_create(spline.world, spline.layout, nullptr, nullptr, nullptr, &geometry, &last_error));
        size_t index_count = vertex_count = 0;
        targets.resize(splinelay_geometry_chunk_count(geometry));
        origins.clear();
        for (uint32_t i = 0; i < targets.size(); ++i) {
            SplinelayChunk chunk;
            SplinelayPrimitive primitive;
            require_ok(splinelay_geometry_chunk(geometry, i, &chunk, sizeof chunk, &last_error));
            require_ok(splinelay_geometry_primitive(geometry, i, 0, &primitive, sizeof primitive, &last_error));
            require(vertex_count + primitive.vertex_count <= vertices.size(), "there are too many vertices");
            require(index_count + primitive.index_count <= indices.size(), "there are too many indices");
            origins.push_back(chunk.origin);
            SplinelayPrimitiveBuffers &target = targets[i];
            splinelay_primitive_buffers_init(&target, sizeof target);
            target.chunk_index = i;
            target.vertex_capacity = primitive.vertex_count;
            target.index_capacity = primitive.index_count;
            target.index_size = sizeof indices[0];
            target.indices = &indices[index_count];
            target.positions = {vertices[vertex_count].position, sizeof(Vertex)};
            target.normals = {vertices[vertex_count].normal, sizeof(Vertex)};
            target.uv_sets[0] = {vertices[vertex_count].uv, sizeof(Vertex)};
            vertex_count += primitive.vertex_count;
            index_count += primitive.index_count;
        }
        require(index_count == indices.size(), "there are too few indices");
        const auto count = static_cast<uint32_t>(targets.size());
        require_ok(splinelay_geometry_write(geometry, targets.data(), count, sizeof targets[0], nullptr, &last_error));
        splinelay_geometry_free(geometry);
    }

    // A vertex of each chunk is one radius from the path, along its normal.
    void check(const Spline &spline) const {
        size_t first = 0;
        for (size_t i = 0; i < targets.size(); first += targets[i++].vertex_capacity) {
            const Vertex &vertex = vertices[first + targets[i].vertex_capacity * 7 / 9];
            const SplinelayVec3 axis = {origins[i].x + vertex.position[0] - radius * vertex.normal[0],
                                        origins[i].y + vertex.position[1] - radius * vertex.normal[1],
                                        origins[i].z + vertex.position[2] - radius * vertex.normal[2]};
            double distance = 0;
            SplinelayTransform on_path;
            require_ok(splinelay_layout_nearest_distance(spline.layout, &axis, &distance, &last_error));
            require_ok(splinelay_layout_transform_at(spline.layout, distance, &on_path, &last_error));
            const SplinelayVec3 &at = on_path.position;
            require(std::hypot(at.x - axis.x, at.y - axis.y, at.z - axis.z) < 0.01, "a vertex is off the tube");
        }
    }
};

// Times whole rebuilds of a spline that has its style, for each of `units`. `bytes_before` is from before the spline.
Figures time_baking(Spline &spline, Baked &baked, size_t units, size_t bytes_before) {
    const std::array<std::vector<SplinelayPoint>, 2> paths = {wavy_path(1000, 0), wavy_path(1000, 1)};
    size_t turn = 0;
    const auto rebuild = [&] {
        spline.set_points(paths[++turn % 2]);
        spline.rebuild();
        baked.bake(spline);
    };
    reset_peak_bytes();
    rebuild();
    const size_t bytes = baked.vertex_count * sizeof(Vertex) + baked.indices.size() * sizeof baked.indices[0];
    const double peak = static_cast<double>(peak_bytes() - bytes_before + bytes) / static_cast<double>(bytes);
    const auto [fill, memset] = fills(bytes);
    const std::vector<double> times = least_times(12, {rebuild, fill, memset});
    baked.check(spline);
    const auto count = static_cast<double>(units);
    return {{"ns", times[0] / count},
            {"fill_ns", times[1] / count},
            {"memset_ns", times[2] / count},
            {"peak_over_output", peak}};
}

} // namespace

Figures bend(uint32_t threads) {
    Baked baked(size_t{rings} * sides * copies, size_t{rings - 1} * sides * 6 * copies);
    const size_t bytes_before = live_bytes();
    Spline spline(threads);
    SplinelayLayer layer;
    splinelay_layer_init(&layer, sizeof layer);
    layer.mesh = add_tube(spline, spline.length_of(wavy_path(1000, 0)) / (copies - 0.001));
    spline.set_layer(layer);
    Figures figures = time_baking(spline, baked, baked.vertices.size(), bytes_before);
    require(baked.vertex_count == baked.vertices.size(), "there are too few vertices");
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
    const size_t bytes_before = live_bytes();
    Spline spline(threads);
    require_ok(splinelay_spline_set_lofts(spline.handle, &loft, 1, sizeof loft, &last_error));
    return time_baking(spline, baked, (steps + 1) * points, bytes_before);
}
