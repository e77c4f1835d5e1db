// Runs rebuilds, on the caller's thread or in a job, and holds their result until it is taken.
#pragma once

#include "delta.h"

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
    explicit Worker(World world) : world_(std::move(world)) {}
    const World &world() const { return world_; }

    // Leaves input for run(). True if no job is under way, so that one must be started.
    bool post(Input input);
    // The job. It lets each rebuild finish, or a steady drag would never show a result.
    void run();
    void build_now(Input &input);
    // Drops posted input and ends the running rebuild early.
    void cancel();

    std::optional<Outcome> take();
    bool is_busy() const;

private:
    Status build(Input &input);
    Status check_skips(const Layout &layout, bool refuse_new);
    Status bake(Curves curves, const SplinelayCancel &cancel);
    void publish(const Status &status);

    const World world_;
    std::atomic<bool> cancelled_{false};

    // Held throughout a rebuild, and taken before the mailbox.
    std::mutex building_;
    Spline spline_;
    Geometry geometry_;
    Curves baked_curves_ = Curves::spline_meshes;
    // How many layers and rows the last accepted layout skipped. The first is accepted with any number.
    size_t skip_count_ = SIZE_MAX;
    // A layout's changes wait here while its geometry fails, so that the engine never shows half a result.
    Delta unpublished_;

    mutable std::mutex mailbox_;
    std::optional<Input> posted_;
    std::optional<Outcome> finished_;
    bool job_started_ = false;
};

} // namespace splinelay::host
