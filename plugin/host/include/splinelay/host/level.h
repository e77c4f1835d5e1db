// The spline actors of one scene or engine world: they share its ground, open gaps in each other and land on each
// other.
#pragma once

#include "splinelay/host/objects.h"

#include <functional>

namespace splinelay::host {

class SplineActor;

using LevelHandle = Shared<SplinelayLevel, splinelay_level_free>;

// Copies share one level, and its actors keep it alive. Call it from the thread that calls them.
// Each actor's Engine::trace answers for the ground. An empty level has no actors and clears nothing.
class Level {
public:
    static Level create(const World &world, Status &status);

    explicit operator bool() const { return static_cast<bool>(handle_); }
    const LevelHandle &handle() const { return handle_; }
    // Rises whenever an actor may have become stale, or the cleared ground has changed.
    uint64_t revision() const { return splinelay_level_revision(handle_.get()); }

    // Says that the engine's ground changed within these bounds of the world, or without them everywhere.
    Status ground_changed(const std::optional<SplinelayBounds> &bounds = std::nullopt) const;
    // 1 for each point of the world that lies in a spline's corridor, and 0 for the others.
    std::vector<uint8_t> cleared(const std::vector<SplinelayVec3> &points, Status &status) const;

    // Its actors, in the order they joined.
    std::vector<SplineActor *> actors() const;

    // Hands over each stale actor, to be given a rebuild() or a request(), until none is left. The library says which
    // are due, so this costs nothing for the others. Call it in each frame, or after each rebuild, removal and change
    // of the ground. `rebuild` may create and destroy actors.
    void settle(const std::function<void(SplineActor &)> &rebuild) const;
    // For an engine that is shutting down: ends its actors' work for good, without calling the engine, so that their
    // jobs can be waited for.
    void disband() const;

private:
    friend class SplineActor;

    struct Members;

    // Returns the user handle under which the library knows the actor's spline here.
    SplinelayHandle add(SplineActor &actor) const;
    void remove(SplinelayHandle member) const;
    // Notes an actor that may be stale although the library does not list it.
    void watch(SplinelayHandle member) const;
    std::vector<SplinelayHandle> due() const;

    LevelHandle handle_;
    std::shared_ptr<Members> members_;
};

} // namespace splinelay::host
