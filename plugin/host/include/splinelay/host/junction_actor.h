// Changes one junction of a level, for a node or an actor that the user puts on it.
#pragma once

#include "splinelay/host/level.h"
#include "splinelay/host/setting_types.h"

namespace splinelay::host {

// Call it from the thread that calls its level. The roads that a call reaches become stale, so settle the level then.
class JunctionActor {
public:
    JunctionActor() = default;
    ~JunctionActor() { clear(); }
    JunctionActor(const JunctionActor &) = delete;
    JunctionActor &operator=(const JunctionActor &) = delete;

    // Gives these settings to the junction at `position`, in place of those that it gave before in any level. The
    // position is in the world, in the host's axes and units, and replaces `near_point`. The mesh needs its parts.
    // After an error its last good settings in this level stay. An empty level is none.
    Status set(const Level &level, const SplinelayVec3 &position, Junction settings);
    // Takes its settings out of its level.
    void clear();

    // Whether its settings reach no junction: no roads meet near it as they were last rebuilt, or another is nearer.
    bool is_unused() const;

private:
    Level level_;
};

} // namespace splinelay::host
