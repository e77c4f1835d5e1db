// What one or more rebuilds changed, copied out of the library so that it can wait to be applied.
#pragma once

#include "splinelay/host/engine.h"
#include "splinelay/host/settings.h"

#include <map>

namespace splinelay::host {

struct GroupState {
    SplinelayPieceKind kind = SPLINELAY_PIECE_KIND_INSTANCE;
    uint64_t source_id = 0;
    Style style;
    // Its instances are piers that chunks show, so they get no component of their own.
    bool needs_baking = false;

    bool is_instanced() const { return kind == SPLINELAY_PIECE_KIND_INSTANCE && !needs_baking; }
};

struct RunState {
    uint64_t group_id = 0;
    uint64_t section = 0;
    SplinelayRole role = SPLINELAY_ROLE_ORDINARY;
    SplinelayVec3 origin{};
    std::vector<SplinelayInstance> instances;
    std::vector<SplinelaySegment> segments;
    std::vector<uint32_t> seeds;
    uint32_t custom_data_count = 0;
    std::vector<float> custom_data;

    CustomData custom_data_of(size_t index) const;
};

struct ChunkState {
    Style style;
    // Absent if only the style changed.
    std::optional<Chunk> triangles;
    // A hash of the triangles, where they are present.
    uint64_t content = 0;
};

// The newest state of each id that changed. Nothing stands for a removal.
template <typename State> using Changed = std::map<uint64_t, std::optional<State>>;

// The pieces that become chunks.
inline SplinelayContents contents_of(Curves curves) {
    return curves == Curves::chunks ? SPLINELAY_CONTENTS_SEGMENTS : SPLINELAY_CONTENTS_FLAGGED;
}

struct Delta {
    Changed<GroupState> groups;
    Changed<RunState> runs;
    Changed<ChunkState> chunks;
    Layout layout;
    Geometry geometry;
    Batching batching = Batching::per_group;
    Curves curves = Curves::spline_meshes;
    std::vector<std::string> paint_names;

    // Adds the changes that led to this layout.
    void read_layout(const Layout &next);
    // Adds all of a layout, for a scene that has nothing yet.
    void read_whole_layout(const Layout &whole);
    // Adds the changes that led to this geometry, and writes their triangles. On failure it adds nothing.
    Status read_geometry(const Geometry &next, const Geometry &previous, const SplinelayCancel *cancel);
    // Becomes the two deltas in one.
    void append(Delta later);
};

} // namespace splinelay::host
