// Keeps an engine's components equal to a spline's layout, touching only what an edit changed.
#pragma once

#include "splinelay/host/engine.h"
#include "splinelay/host/level.h"
#include "splinelay/host/point_ids.h"
#include "splinelay/host/settings.h"

namespace splinelay::host {

class GroundMemory;
class Scene;
class Shape;
class Worker;
struct News;

// Call it from one thread at a time. The engine must outlive it.
class SplineActor {
public:
    SplineActor(const World &world, Engine &engine);
    // Cancels background work and leaves its level. The components stay: they are the engine's.
    ~SplineActor();
    SplineActor(const SplineActor &) = delete;
    SplineActor &operator=(const SplineActor &) = delete;

    // Rebuilds and applies the result now, in place of any request. On an error the last good result stays.
    const Status &rebuild(Input input);
    // Replaces `removed` points from index `first` on, and rebuilds now. All else stays as in the last input that
    // rebuild() or request() was given, with the edits since. It looks at no other point, and so costs what the edit
    // changes. Points that replace others take over their ids, by the rule for a whole list.
    const Status &edit_points(size_t first, size_t removed, std::vector<Point> points);

    // Gives the layout of other input, such as meshes with all their LODs, in this actor's place in its level. It
    // changes no component, and drops any request. Follow it with a rebuild.
    Layout lay_out(Input input, Status &status);

    // Rebuilds in a job of the engine's, in place of any request that has not started.
    void request(Input input);
    // Does as edit_points() in a job. Edits that wait are built together. It fails at once if the range is wrong, and
    // poll() brings any other error.
    Status request_edit(size_t first, size_t removed, std::vector<Point> points);
    // Traces the rays that a job waits for, and applies the newest finished result, if there is one.
    // Call it each frame while is_busy().
    bool poll();
    bool is_busy() const;

    // Leaves its level at once, and is part of this one from its next rebuild. An empty level is none.
    // Unless the level is the same, it drops any request.
    void set_level(const Level &level);
    const Level &level() const { return level_; }
    // Whether the ground or another spline has changed under it. False while it is busy, and after a rebuild that
    // failed, until the level changes again.
    bool is_stale() const;

    // Runs shape steps in its level. Their rays keep their ground as those of the pieces do.
    Shape run_steps(const Shape &shape, const std::vector<Step> &steps, Status &status);

    // A ray that once hit the ground and now misses keeps its old answer, since that ground may only be unloaded. An
    // edit that needs new rays there is an error. This says whether either is the case.
    bool lacks_ground() const;
    // Accepts that such ground is gone. Follow it with a rebuild.
    void forget_ground();
    // The ground's answers, as one word of ASCII. An engine that saves the components saves this with them.
    std::string saved_ground() const;
    // Call it before the first rebuild. The saved hits are not traced again until the ground is said to have changed.
    void restore_ground(const std::string &saved);
    // Says that to this actor alone. Level::ground_changed() says it to those in the level.
    void doubt_saved_ground();

    // Call it when the engine may have deleted, copied or restored components, as in an undo. The next rebuild, or
    // poll with a result, checks every label and mends what differs. The first one always does.
    void recover();
    // Likewise, but sets every component again whatever its label says, as when an asset changed behind its handle.
    void refresh();
    // Destroys the components, drops any request, forgets the ground, and leaves no gap or junction in other splines,
    // until the next rebuild.
    void clear();

    Engine &engine() const { return engine_; }
    // Of the last rebuild that was applied.
    const Status &status() const { return status_; }
    // The last good one.
    const Layout &layout() const { return layout_; }
    // Those of the layout, then those of its triangles, and then those about meshes that cannot be drawn.
    std::vector<Warning> warnings() const;
    // How much ground its last good layout digs and heaps up. It needs a level with a terrain, and takes about as long
    // as shaping all its tiles.
    SplinelayVolumes earthworks(Status &status) const { return level_.earthworks(layout_, status); }
    // Save them after each rebuild or request, and restore them before the first.
    PointIds &point_ids() { return point_ids_; }
    const PointIds &point_ids() const { return point_ids_; }

private:
    friend class Level;

    News news_of(Input input);
    Status check_range(size_t first, size_t removed) const;
    News news_of(size_t first, size_t removed, std::vector<Point> points);
    void prepare();
    void build_now(News news);
    void post(News news);
    bool apply_outcome();
    bool turn_to_chunks();
    void retire();
    void note_road_change() const;
    uint64_t revision_to_try() const;

    Engine &engine_;
    std::shared_ptr<Worker> worker_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<GroundMemory> steps_ground_;
    bool steps_await_ground_ = false;
    PointIds point_ids_;
    Status status_;
    Layout layout_;
    Geometry geometry_;
    Curves curves_ = Curves::spline_meshes;
    // How many points the last input has after its edits. Nothing if there is no input to edit.
    std::optional<size_t> point_count_;
    // The worker has been told that the engine draws no spline meshes.
    bool has_turned_to_chunks_ = false;
    Level level_;
    // The level knows it by this.
    SplinelayHandle member_ = 0;
    // Only then can its changes reach the level's junctions and lanes.
    bool has_been_road_ = false;
    // It was given input although it was not stale, and has no good result of that yet.
    bool is_edited_ = false;
    // What revision_to_try() gave when a rebuild was last tried, unless that has succeeded.
    std::optional<uint64_t> tried_revision_;
};

} // namespace splinelay::host
