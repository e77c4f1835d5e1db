#include "splinelay/host/objects.h"

#include "lend.h"

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <map>
#include <tuple>

namespace splinelay::host {
namespace {

SplinelayAttributeBuffer make_room(std::vector<float> &buffer, bool wanted, size_t floats) {
    buffer.resize(wanted ? floats : 0);
    return {buffer.empty() ? nullptr : buffer.data(), 0};
}

SplinelayPrimitiveBuffers make_target(uint32_t chunk_index, uint32_t primitive_index, Primitive &primitive) {
    const size_t vertices = primitive.vertex_count;
    primitive.indices.resize(primitive.index_count);

    SplinelayPrimitiveBuffers target;
    splinelay_primitive_buffers_init(&target, sizeof target);
    target.chunk_index = chunk_index;
    target.primitive_index = primitive_index;
    target.vertex_capacity = primitive.vertex_count;
    target.index_capacity = primitive.index_count;
    target.indices = primitive.indices.data();
    target.positions = make_room(primitive.positions, true, 3 * vertices);
    target.normals = make_room(primitive.normals, true, 3 * vertices);
    target.tangents = make_room(primitive.tangents, primitive.has_tangents != 0, 4 * vertices);
    target.colors = make_room(primitive.colors, primitive.has_colors != 0, 4 * vertices);
    for (size_t set = 0; set < std::size(target.uv_sets); ++set) {
        target.uv_sets[set] = make_room(primitive.uv_sets[set], set < primitive.uv_set_count, 2 * vertices);
    }
    for (size_t set = 0; set < std::size(target.custom_data); ++set) {
        const bool is_used = 4 * set < primitive.custom_data_count;
        target.custom_data[set] = make_room(primitive.custom_data[set], is_used, 4 * vertices);
    }
    return target;
}

Hulls cut_slabs(const Geometry &geometry, uint32_t chunk_index, SplinelayAgainst against, Status &status) {
    SplinelayHullsDef def = geometry.slabs;
    def.against = against;
    SplinelayHulls *raw = nullptr;
    status.status = splinelay_geometry_hulls(geometry.get(), chunk_index, &def, &raw, &status);
    return Hulls(raw);
}

} // namespace

bool Slabs::operator==(const Slabs &other) const {
    const auto fields = [](const Slabs &of) {
        return std::tie(of.for_collision, of.for_sight, of.max_vertices, of.max_slabs, of.tolerance, of.thickness);
    };
    return fields(*this) == fields(other);
}

Geometry Geometry::create(const World &world, const Layout &layout, SplinelayContents contents,
                          const Geometry &previous, const SplinelayCancel *cancel, Status &status) {
    Defaulted<SplinelayGeometryDef, splinelay_geometry_def_init> def;
    def.contents = contents;
    SplinelayGeometry *geometry = nullptr;
    status.status =
        splinelay_geometry_create(world.get(), layout.get(), &def, previous.get(), cancel, &geometry, &status);
    return Geometry(geometry);
}

std::vector<Warning> Geometry::warnings() const {
    std::map<uint32_t, double> worst_by_layer;
    for (uint32_t i = 0; i < chunk_count(); ++i) {
        SplinelayChunk chunk{};
        splinelay_geometry_chunk(get(), i, &chunk, sizeof chunk, nullptr);
        if (chunk.missed_tolerance > 0) {
            double &worst = worst_by_layer[chunk.source_index];
            worst = std::max(worst, chunk.missed_tolerance);
        }
    }
    std::vector<Warning> result;
    for (const auto &[layer, missed] : worst_by_layer) {
        char message[160];
        std::snprintf(message, sizeof message,
                      "layers[%u]: its pieces stray by up to %.3g units even with the most slices; raise `tolerance` "
                      "or use a shorter mesh",
                      layer, missed);
        result.push_back({SPLINELAY_SOURCE_LAYER, layer, "tolerance_missed", message});
    }
    return result;
}

Chunk Geometry::describe(uint32_t chunk_index) const {
    Chunk chunk{};
    splinelay_geometry_chunk(get(), chunk_index, &chunk, sizeof(SplinelayChunk), nullptr);
    chunk.primitives.resize(chunk.primitive_count);
    for (uint32_t i = 0; i < chunk.primitive_count; ++i) {
        splinelay_geometry_primitive(get(), chunk_index, i, &chunk.primitives[i], sizeof(SplinelayPrimitive), nullptr);
    }
    return chunk;
}

Status Geometry::write(const std::vector<std::pair<uint32_t, Chunk *>> &chunks, const SplinelayCancel *cancel) const {
    std::vector<SplinelayPrimitiveBuffers> targets;
    for (const auto &[index, chunk] : chunks) {
        for (uint32_t i = 0; i < chunk->primitives.size(); ++i) {
            targets.push_back(make_target(index, i, chunk->primitives[i]));
        }
    }
    Status status;
    status.status = splinelay_geometry_write(get(), targets.data(), count_of(targets),
                                             sizeof(SplinelayPrimitiveBuffers), cancel, &status);
    for (const auto &[index, chunk] : chunks) {
        if (status.ok() && cancel != nullptr && cancel->is_cancelled(cancel->user) != 0) {
            status.status = SPLINELAY_STATUS_CANCELLED;
        }
        if (status.ok() && slabs.for_collision) {
            chunk->slabs = cut_slabs(*this, index, SPLINELAY_AGAINST_COLLISION, status);
        }
        if (status.ok() && slabs.for_sight) {
            chunk->sight_slabs = cut_slabs(*this, index, SPLINELAY_AGAINST_SIGHT, status);
        }
    }
    return status;
}

} // namespace splinelay::host
