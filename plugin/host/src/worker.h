// Runs rebuilds, on the caller's thread or in a job, and holds their result until it is taken.
#pragma once

#include "delta.h"
#include "directory.h"
#include "ground_memory.h"
#include "sent_input.h"
#include "splinelay/host/level.h"
#include "trace_relay.h"

#include <atomic>
#include <mutex>

namespace splinelay::host {

struct Outcome {
    // Of the newest rebuild.
    Status status;
    // Of all that succeeded since the last outcome was taken.
    std::optional<Delta> delta;
};

class Worker {
public:
    Worker(World world, Engine &engine) : world_(std::move(world)), relay_(engine), ground_(world_.def()) {}
    const World &world() const { return world_; }

    // Leaves news for run(). True if no job is under way, so that one must be started.
    bool post(News news);
    // The job. It lets each rebuild finish, or a steady drag would never show a result.
    void run();
    void build_now(News news);
    // Its changes are published with those of the next build.
    Layout lay_out_now(Input &input, Status &status);
    // From the next rebuild on, segments become chunks whatever the input says.
    void forgo_spline_meshes() { forgoes_spline_meshes_ = true; }
    // Ends the running rebuild early, and starts no other. Posted news waits, since later edits count from it.
    void cancel();
    // Ends all work for good, and leaves the level. The engine is not called again.
    void retire();
    // Ends all work first. The level lists the spline as `member`.
    void set_level(const LevelHandle &level, std::shared_ptr<Directory> directory, SplinelayHandle member);

    // Traces what a job is waiting for.
    void serve_traces() { relay_.serve(); }
    GroundMemory &ground() { return ground_; }
    // Whether the last rebuild failed for want of the ground.
    bool awaits_ground() const { return awaits_ground_; }
    bool is_stale();
    std::optional<Outcome> take();
    bool is_busy() const;

private:
    std::unique_lock<std::mutex> take_over();
    SplinelayCancel cancel_flag();
    Status make_spline();
    Layout lay_out(Input &input, Status &status);
    Layout rebuild_on_ground(Input &input, Status &status);
    void drop_unused_rays(const Input &input, const Layout &layout);
    Layout ask_for_all_rays(Input &input, Status &status);
    Status build(News news);
    Status check_skips(const Layout &layout, bool refuse_new);
    Status bake(Curves curves, const Slabs &slabs, const SplinelayCancel &cancel);
    void publish(const Status &status);

    const World world_;
    TraceRelay relay_;
    GroundMemory ground_;
    std::atomic<bool> cancelled_{false};
    std::atomic<bool> awaits_ground_{false};
    std::atomic<bool> forgoes_spline_meshes_{false};

    // Held throughout a rebuild, and taken before the mailbox.
    std::mutex building_;
    LevelHandle level_;
    std::shared_ptr<Directory> directory_ = std::make_shared<Directory>();
    SplinelayHandle member_ = 0;
    Spline spline_;
    SentInput sent_;
    Geometry geometry_;
    bool is_in_level_ = false;
    // The next rebuild asks for every ray, as the first does.
    bool asks_for_all_rays_ = true;
    Curves baked_curves_ = Curves::spline_meshes;
    // How many layers and rows the last accepted layout skipped. The first is accepted with any number.
    size_t skip_count_ = SIZE_MAX;
    // A layout's changes wait here while its geometry fails, so that the engine never shows half a result.
    Delta unpublished_;

    mutable std::mutex mailbox_;
    News posted_;
    bool is_requested_ = false;
    std::optional<Outcome> finished_;
    bool job_started_ = false;
};

} // namespace splinelay::host
