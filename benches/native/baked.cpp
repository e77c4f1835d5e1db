#include "baked.h"

#include <cmath>
#include <numeric>

Baked::Geometry Baked::bake(const Spline &spline, const SplinelayGeometry *previous) {
    SplinelayGeometry *geometry = nullptr;
    require_ok(
        splinelay_geometry_create(spline.world, spline.layout, nullptr, previous, nullptr, &geometry, &last_error));
    std::vector<uint32_t> chunks(splinelay_geometry_chunk_count(geometry));
    std::iota(chunks.begin(), chunks.end(), 0);
    write(geometry, chunks);
    return {geometry, splinelay_geometry_free};
}

Baked::Geometry Baked::bake_changes(SplinelayWorld *world, const SplinelayLayout *layout,
                                    const SplinelayGeometry *previous) {
    SplinelayGeometry *geometry = nullptr;
    require_ok(splinelay_geometry_create(world, layout, nullptr, previous, nullptr, &geometry, &last_error));
    std::vector<uint32_t> chunks;
    for (uint32_t i = 0; i < splinelay_geometry_change_count(geometry); ++i) {
        SplinelayChunkChange change;
        require_ok(splinelay_geometry_change(geometry, i, &change, sizeof change, &last_error));
        if (change.kind != SPLINELAY_CHUNK_CHANGE_KIND_REMOVED) {
            chunks.push_back(change.chunk_index);
        }
    }
    write(geometry, chunks);
    return {geometry, splinelay_geometry_free};
}

void Baked::write(const SplinelayGeometry *geometry, const std::vector<uint32_t> &chunks) {
    index_count = vertex_count = 0;
    targets_.clear();
    origins_.clear();
    for (const uint32_t i : chunks) {
        SplinelayChunk chunk;
        SplinelayPrimitive primitive;
        require_ok(splinelay_geometry_chunk(geometry, i, &chunk, sizeof chunk, &last_error));
        require_ok(splinelay_geometry_primitive(geometry, i, 0, &primitive, sizeof primitive, &last_error));
        require(vertex_count + primitive.vertex_count <= vertices_.size(), "there are too many vertices");
        require(index_count + primitive.index_count <= indices_.size(), "there are too many indices");
        origins_.push_back(chunk.origin);
        SplinelayPrimitiveBuffers &target = targets_.emplace_back();
        splinelay_primitive_buffers_init(&target, sizeof target);
        target.chunk_index = i;
        target.vertex_capacity = primitive.vertex_count;
        target.index_capacity = primitive.index_count;
        target.index_size = sizeof indices_[0];
        target.indices = &indices_[index_count];
        target.positions = {vertices_[vertex_count].position, sizeof(Vertex)};
        target.normals = {vertices_[vertex_count].normal, sizeof(Vertex)};
        target.uv_sets[0] = {vertices_[vertex_count].uv, sizeof(Vertex)};
        vertex_count += primitive.vertex_count;
        index_count += primitive.index_count;
    }
    const auto count = static_cast<uint32_t>(targets_.size());
    require_ok(splinelay_geometry_write(geometry, targets_.data(), count, sizeof targets_[0], nullptr, &last_error));
}

void Baked::sample(const std::function<void(const Vertex &, SplinelayVec3)> &visit) const {
    size_t first = 0;
    for (size_t i = 0; i < targets_.size(); first += targets_[i++].vertex_capacity) {
        const Vertex &vertex = vertices_[first + targets_[i].vertex_capacity * 7 / 9];
        const SplinelayVec3 &origin = origins_[i];
        visit(vertex, {origin.x + vertex.position[0], origin.y + vertex.position[1], origin.z + vertex.position[2]});
    }
}

void Baked::check_tube(const Spline &spline, double radius, double offset, double tolerance) const {
    sample([&](const Vertex &vertex, SplinelayVec3 position) {
        const SplinelayVec3 axis = {position.x - radius * vertex.normal[0], position.y - radius * vertex.normal[1],
                                    position.z - radius * vertex.normal[2]};
        require(std::abs(spline.gap_to(axis) - offset) < tolerance, "a vertex is off the tube");
    });
}
