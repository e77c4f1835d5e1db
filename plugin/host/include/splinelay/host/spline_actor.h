// Keeps an engine's components equal to a spline's layout, touching only what an edit changed.
#pragma once

#include "splinelay/host/engine.h"
#include "splinelay/host/point_ids.h"
#include "splinelay/host/settings.h"

namespace splinelay::host {

class Scene;
class Worker;

// Call it from one thread at a time. The engine must outlive it.
class SplineActor {
public:
    SplineActor(const World &world, Engine &engine);
    // Cancels background work without waiting for it. The components stay: they are the engine's.
    ~SplineActor();
    SplineActor(const SplineActor &) = delete;
    SplineActor &operator=(const SplineActor &) = delete;

    // Rebuilds and applies the result now, in place of any request. On an error the last good result stays.
    const Status &rebuild(Input input);

    // Rebuilds in a job of the engine's, in place of any request that has not started.
    void request(Input input);
    // Applies the newest finished result, if there is one. Call it each frame while is_busy().
    bool poll();
    bool is_busy() const;

    // Call it when the engine may have deleted, copied or restored components, as in an undo. The next rebuild, or
    // poll with a result, checks every label and mends what differs. The first one always does.
    void recover();
    // Likewise, but sets every component again whatever its label says, as when an asset changed behind its handle.
    void refresh();
    // Destroys the components, and drops any request. The next rebuild makes them again.
    void clear();

    // Of the last rebuild that was applied.
    const Status &status() const { return status_; }
    // The last good one.
    const Layout &layout() const { return layout_; }
    // Save them after each rebuild or request, and restore them before the first.
    PointIds &point_ids() { return point_ids_; }
    const PointIds &point_ids() const { return point_ids_; }

private:
    Engine &engine_;
    std::shared_ptr<Worker> worker_;
    std::unique_ptr<Scene> scene_;
    PointIds point_ids_;
    Status status_;
    Layout layout_;
};

} // namespace splinelay::host
