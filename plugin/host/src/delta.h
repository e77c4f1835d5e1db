// What one or more rebuilds changed, in a form that can wait to be applied.
#pragma once

#include "bulk.h"
#include "splinelay/host/engine.h"
#include "splinelay/host/settings.h"

namespace splinelay::host {

struct GroupState {
    SplinelayPieceKind kind = SPLINELAY_PIECE_KIND_INSTANCE;
    uint64_t source_id = 0;
    Style style;
    // Its instances are piers that chunks show, so they get no component of their own.
    bool needs_baking = false;

    bool is_instanced() const { return kind == SPLINELAY_PIECE_KIND_INSTANCE && !needs_baking; }
};

// A run's arrays are not copied. A layout shares each run that it does not list as changed with the layout before, so
// the newest layout keeps the newest state of every run alive.
struct RunState {
    uint64_t group_id = 0;
    uint64_t section = 0;
    SplinelayVec3 origin{};
    // As in SplinelayRun, those that it does not have are null.
    const SplinelayInstance *instances = nullptr;
    const SplinelaySegment *segments = nullptr;
    const uint32_t *seeds = nullptr;
    const float *custom_data = nullptr;
    uint32_t count = 0;
    uint32_t custom_data_count = 0;
    SplinelayRole role = SPLINELAY_ROLE_ORDINARY;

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
template <typename State> using Changed = bulk::Map<uint64_t, std::optional<State>>;

// The pieces that become chunks.
inline SplinelayContents contents_of(Curves curves) {
    return curves == Curves::chunks ? SPLINELAY_CONTENTS_SEGMENTS : SPLINELAY_CONTENTS_FLAGGED;
}

struct Delta {
    Changed<GroupState> groups;
    Changed<RunState> runs;
    Changed<ChunkState> chunks;
    // It owns the arrays of `runs`.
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
