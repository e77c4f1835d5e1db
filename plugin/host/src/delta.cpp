#include "delta.h"

#include "splinelay/host/hash.h"

#include <algorithm>

namespace splinelay::host {
namespace {

// Groups and chunks name these settings alike.
template <typename Source> Style passed_through(const Source &source) {
    Style style;
    style.part = source.part;
    style.user_handle = source.user_handle;
    style.cull_distance = source.cull_distance;
    style.collision = source.collision;
    style.collider = source.collider;
    style.response = source.response;
    style.receive_decals = source.receive_decals != 0;
    style.cast_shadows = source.cast_shadows != 0;
    return style;
}

// A key names the road's own layer or row, so a corner's section must differ from all of the road's.
uint64_t section_in_key(const SplinelayGroup &group, const SplinelayRun &run) {
    return group.part == SPLINELAY_PART_OWN ? run.section : Hash().add(group.part, run.section).value();
}

GroupState state_of(const Layout &layout, const SplinelayGroup &group) {
    GroupState state{group.kind, layout.source_id_of(group), passed_through(group), group.needs_baking != 0};
    state.style.asset = group.asset;
    state.style.mirrored = group.mirrored != 0;
    state.style.is_far = group.is_far != 0;
    state.style.custom_data_count = group.custom_data_count;
    state.style.materials.assign(group.materials, group.materials + group.material_count);
    return state;
}

RunState state_of(const SplinelayGroup &group, const SplinelayRun &run) {
    return {run.group_id,
            section_in_key(group, run),
            run.origin,
            run.instances,
            run.segments,
            run.seeds,
            run.custom_data,
            run.count,
            run.custom_data != nullptr ? group.custom_data_count : 0,
            run.role};
}

SplinelayGroup changed_group(const Layout &layout, uint32_t change_index) {
    SplinelayGroup group{};
    splinelay_layout_change_group(layout.get(), change_index, &group, sizeof group, nullptr);
    return group;
}

SplinelayRun changed_run(const Layout &layout, uint32_t change_index) {
    SplinelayRun run{};
    splinelay_layout_change_run(layout.get(), change_index, &run, sizeof run, nullptr);
    return run;
}

uint64_t hash_triangles(const Chunk &chunk) {
    Hash hash;
    hash.add(chunk.origin);
    for (const Primitive &primitive : chunk.primitives) {
        hash.add(primitive.lod).add_all(primitive.indices).add_all(primitive.positions).add_all(primitive.normals);
        hash.add_all(primitive.tangents).add_all(primitive.colors);
        hash.add_all(primitive.custom_data[0]).add_all(primitive.custom_data[1]);
        for (const std::vector<float> &uvs : primitive.uv_sets) {
            hash.add_all(uvs);
        }
    }
    for (const Hulls *slabs : {&chunk.slabs, &chunk.sight_slabs}) {
        for (const SplinelayHull &slab : slabs->list()) {
            hash.add(slabs == &chunk.slabs, slab.is_convex)
                .add_bytes(slab.positions, sizeof(float[3]) * slab.vertex_count);
        }
    }
    return hash.value();
}

// All that slabs depend on besides the triangles.
std::pair<bool, SplinelayCollider> slab_style(const Chunk &chunk) {
    return {chunk.collision != SPLINELAY_COLLISION_NONE, chunk.collider};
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

Key key_of(const Layout &layout, const SplinelayGroup &group, const SplinelayRun &run, uint32_t index) {
    const bool is_actor = group.kind == SPLINELAY_PIECE_KIND_ACTOR;
    const uint32_t ordinal = run.instances != nullptr ? run.instances[index].ordinal : run.segments[index].ordinal;
    return {is_actor ? Kind::actor : Kind::spline_mesh, layout.source_id_of(group), section_in_key(group, run), ordinal,
            run.role};
}

Style style_of(const Chunk &chunk) {
    Style style = passed_through(chunk);
    style.is_loft = chunk.source == SPLINELAY_SOURCE_LOFT || chunk.source == SPLINELAY_SOURCE_FILL;
    style.visible = chunk.visible != 0;
    style.draw_order = chunk.draw_order;
    for (const Primitive &primitive : chunk.primitives) {
        style.materials.push_back(primitive.material);
    }
    return style;
}

CustomData RunState::custom_data_of(size_t index) const {
    CustomData data{};
    std::copy_n(custom_data + index * custom_data_count, custom_data_count, data.begin());
    return data;
}

void Delta::read_whole_layout(const Layout &whole) {
    layout = whole;
    const std::vector<SplinelayGroup> all = whole.groups();
    for (uint32_t i = 0; i < all.size(); ++i) {
        groups[all[i].id] = state_of(whole, all[i]);
        for (const SplinelayRun &run : whole.runs(i)) {
            runs[run.id] = state_of(all[i], run);
        }
    }
}

void Delta::read_layout(const Layout &next) {
    layout = next;
    const uint32_t count = splinelay_layout_change_count(next.get());
    // Runs of one group tend to follow each other.
    std::optional<SplinelayGroup> group;
    for (uint32_t i = 0; i < count; ++i) {
        SplinelayChange change{};
        splinelay_layout_change(next.get(), i, &change, sizeof change, nullptr);
        switch (change.kind) {
        case SPLINELAY_CHANGE_KIND_RUN_REMOVED:
            runs[change.run_id].reset();
            break;
        case SPLINELAY_CHANGE_KIND_GROUP_REMOVED:
            groups[change.group_id].reset();
            break;
        case SPLINELAY_CHANGE_KIND_GROUP_ADDED:
        case SPLINELAY_CHANGE_KIND_GROUP_CHANGED:
            groups[change.group_id] = state_of(next, changed_group(next, i));
            break;
        default:
            if (!group || group->id != change.group_id) {
                group = changed_group(next, i);
            }
            runs[change.run_id] = state_of(*group, changed_run(next, i));
        }
    }
}

Status Delta::read_geometry(const Geometry &next, const Geometry &previous, const SplinelayCancel *cancel) {
    Changed<ChunkState> changed;
    std::vector<std::pair<uint32_t, Chunk *>> to_write;
    std::map<uint64_t, std::pair<bool, SplinelayCollider>> earlier_styles;
    const auto needs_new_slabs = [&](const Chunk &chunk) {
        for (auto i = static_cast<uint32_t>(earlier_styles.size()); i < previous.chunk_count(); ++i) {
            const Chunk earlier = previous.describe(i);
            earlier_styles[earlier.id] = slab_style(earlier);
        }
        return earlier_styles[chunk.id] != slab_style(chunk);
    };
    const bool has_slabs = next.slabs.for_collision || next.slabs.for_sight;
    const uint32_t count = splinelay_geometry_change_count(next.get());
    for (uint32_t i = 0; i < count; ++i) {
        SplinelayChunkChange change{};
        splinelay_geometry_change(next.get(), i, &change, sizeof change, nullptr);
        std::optional<ChunkState> &entry = changed[change.chunk_id];
        if (change.kind == SPLINELAY_CHUNK_CHANGE_KIND_REMOVED) {
            continue;
        }
        Chunk chunk = next.describe(change.chunk_index);
        ChunkState &state = entry.emplace(ChunkState{style_of(chunk), std::nullopt, 0});
        if (change.kind != SPLINELAY_CHUNK_CHANGE_KIND_RESTYLED || (has_slabs && needs_new_slabs(chunk))) {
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
