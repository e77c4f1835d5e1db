#include "delta.h"

#include "splinelay/host/hash.h"

namespace splinelay::host {
namespace {

// Groups and chunks name these settings alike.
template <typename Source> Style passed_through(const Source &source) {
    Style style;
    style.user_handle = source.user_handle;
    style.cull_distance = source.cull_distance;
    style.collision = source.collision;
    style.response = source.response;
    style.receive_decals = source.receive_decals != 0;
    style.cast_shadows = source.cast_shadows != 0;
    return style;
}

GroupState read_group(const Layout &layout, uint32_t change_index) {
    SplinelayGroup group{};
    splinelay_layout_change_group(layout.get(), change_index, &group, sizeof group, nullptr);
    GroupState state{group.kind, group.layer_id, passed_through(group)};
    state.style.asset = group.asset;
    state.style.mirrored = group.mirrored != 0;
    state.style.materials.assign(group.materials, group.materials + group.material_count);
    return state;
}

RunState read_run(const Layout &layout, uint32_t change_index) {
    SplinelayRun run{};
    splinelay_layout_change_run(layout.get(), change_index, &run, sizeof run, nullptr);
    RunState state{run.group_id, run.section, run.origin, {}, {}};
    if (run.instances != nullptr) {
        state.instances.assign(run.instances, run.instances + run.count);
    } else {
        state.segments.assign(run.segments, run.segments + run.count);
    }
    return state;
}

Style style_of(const Chunk &chunk) {
    Style style = passed_through(chunk);
    for (const Primitive &primitive : chunk.primitives) {
        style.materials.push_back(primitive.material);
    }
    return style;
}

uint64_t hash_triangles(const Chunk &chunk) {
    Hash hash;
    hash.add(chunk.origin);
    for (const Primitive &primitive : chunk.primitives) {
        hash.add(primitive.lod).add_all(primitive.indices).add_all(primitive.positions).add_all(primitive.normals);
        hash.add_all(primitive.tangents).add_all(primitive.colors);
        for (const std::vector<float> &uvs : primitive.uv_sets) {
            hash.add_all(uvs);
        }
    }
    return hash.value();
}

void append_chunks(Changed<ChunkState> &chunks, Changed<ChunkState> later) {
    for (auto &change : later) {
        std::optional<ChunkState> &state = chunks[change.first];
        std::optional<ChunkState> &next = change.second;
        if (state && next && !next->triangles) {
            state->style = std::move(next->style);
        } else {
            state = std::move(next);
        }
    }
}

} // namespace

void Delta::read_layout(const Layout &next) {
    layout = next;
    const uint32_t count = splinelay_layout_change_count(next.get());
    for (uint32_t i = 0; i < count; ++i) {
        SplinelayChange change{};
        splinelay_layout_change(next.get(), i, &change, sizeof change, nullptr);
        switch (change.kind) {
        case SPLINELAY_CHANGE_RUN_REMOVED:
            runs[change.run_id].reset();
            break;
        case SPLINELAY_CHANGE_GROUP_REMOVED:
            groups[change.group_id].reset();
            break;
        case SPLINELAY_CHANGE_GROUP_ADDED:
        case SPLINELAY_CHANGE_GROUP_CHANGED:
            groups[change.group_id] = read_group(next, i);
            break;
        default:
            runs[change.run_id] = read_run(next, i);
        }
    }
}

Status Delta::read_geometry(const Geometry &next, const SplinelayCancel *cancel) {
    Changed<ChunkState> changed;
    std::vector<std::pair<uint32_t, Chunk *>> to_write;
    const uint32_t count = splinelay_geometry_change_count(next.get());
    for (uint32_t i = 0; i < count; ++i) {
        SplinelayChunkChange change{};
        splinelay_geometry_change(next.get(), i, &change, sizeof change, nullptr);
        std::optional<ChunkState> &entry = changed[change.chunk_id];
        if (change.kind == SPLINELAY_CHUNK_REMOVED) {
            continue;
        }
        Chunk chunk = next.describe(change.chunk_index);
        ChunkState &state = entry.emplace(ChunkState{style_of(chunk), std::nullopt, 0});
        if (change.kind != SPLINELAY_CHUNK_RESTYLED) {
            to_write.emplace_back(change.chunk_index, &state.triangles.emplace(std::move(chunk)));
        }
    }
    const Status status = next.write(to_write, cancel);
    if (!status.ok()) {
        return status;
    }
    for (auto &change : changed) {
        std::optional<ChunkState> &state = change.second;
        if (state && state->triangles) {
            state->content = hash_triangles(*state->triangles);
        }
    }
    append_chunks(chunks, std::move(changed));
    geometry = next;
    return status;
}

void Delta::append(Delta later) {
    // merge() leaves behind the ids that the later delta has too.
    later.groups.merge(groups);
    later.runs.merge(runs);
    append_chunks(chunks, std::move(later.chunks));
    later.chunks = std::move(chunks);
    *this = std::move(later);
}

} // namespace splinelay::host
