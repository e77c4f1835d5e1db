// Rays against what splines made, without an engine's physics.
#pragma once

#include "splinelay/host/objects.h"

namespace splinelay::host {

// Immutable, so any threads may cast at once, also during rebuilds. An empty one is missed by every ray.
class RayTarget : public Shared<SplinelayRayTarget, splinelay_ray_target_free> {
public:
    using Shared::Shared;
    // Empty layouts are allowed, and keep their place for a hit's layout_index. What has not changed is shared with
    // `previous`, which may be empty.
    static RayTarget create(const World &world, const std::vector<Layout> &layouts, const RayTarget &previous,
                            Status &status);

    // One hit for each ray, in the world.
    std::vector<SplinelayRayHit> cast(const std::vector<SplinelayRay> &rays, SplinelayAgainst against,
                                      Status &status) const;

private:
    // The place in the caller's list of each layout that the library was given.
    std::vector<uint32_t> places_;
};

} // namespace splinelay::host
