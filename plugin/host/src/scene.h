// What the engine should show, and the work of getting it there.
#pragma once

#include "batch.h"
#include "ledger.h"

#include <set>

namespace splinelay::host {

// What may no longer be as we left it, from least to most.
enum class Doubt : uint8_t { none, components, labels };

class Scene {
public:
    explicit Scene(Engine &engine) : engine_(engine), ledger_(engine) {}

    void apply(Delta delta);
    // Whether it has spline meshes that the engine turned out not to draw. It then shows nothing more until it is given
    // a delta with Curves::chunks.
    bool needs_chunks() const { return has_result_ && curves_ == Curves::spline_meshes && engine_.lacks_set_segment(); }
    void doubt(Doubt level) { doubt_ = std::max(doubt_, level); }
    // Settles any doubt. Before the first delta it leaves the components alone: they are the last good result.
    void mend();

private:
    struct StyledBatch {
        Batch batch;
        uint64_t group_id = 0;
        SplinelayVec3 origin{};
    };
    // The ids whose components must be looked at.
    struct Touched {
        // Instanced runs are left out.
        std::set<uint64_t> runs;
        std::set<uint64_t> batches;
        std::set<uint64_t> chunks;
    };

    void start_over(Delta &delta);
    void take_runs(Delta &delta, Touched &touched);
    void follow_changed_groups(Delta &delta, Touched &touched);
    void drop_old_runs(const Delta &delta, Touched &touched);
    void settle_batches(Touched &touched);
    void take_chunks(Delta &delta, Touched &touched);
    Batch &touch_batch(uint64_t run_id, const RunState &run, Touched &touched);
    void touch_everything(Touched &touched);
    void show(const Touched &touched);
    void show_run(const RunState &run);
    void show_batch(uint64_t id);
    void show_chunk(uint64_t id);
    // Calls visit(key, index) for each piece of the run that has a component to itself.
    template <typename Visit> void for_each_single(const RunState &run, Visit visit);

    Engine &engine_;
    Ledger ledger_;
    Doubt doubt_ = Doubt::components;
    bool has_result_ = false;
    Batching batching_ = Batching::per_group;
    Curves curves_ = Curves::spline_meshes;

    // It owns the arrays of `runs_`.
    Layout layout_;
    bulk::Map<uint64_t, GroupState> groups_;
    bulk::Map<uint64_t, BatchedRun> runs_;
    bulk::Map<uint64_t, StyledBatch> batches_;
    // Triangles are dropped once shown. If a component is lost, they are written again from the geometry.
    bulk::Map<uint64_t, ChunkState> chunks_;
    Geometry geometry_;
    // Filled when first needed.
    bulk::Map<uint64_t, uint32_t> chunk_indices_;
};

} // namespace splinelay::host
