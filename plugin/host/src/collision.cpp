#include "splinelay/host/collision.h"

#include "lend.h"

namespace splinelay::host {

RayTarget RayTarget::create(const World &world, const std::vector<Layout> &layouts, const RayTarget &previous,
                            Status &status) {
    const std::vector<const SplinelayLayout *> given = present(layouts);
    std::vector<uint32_t> places;
    for (uint32_t i = 0; i < layouts.size(); ++i) {
        if (layouts[i]) {
            places.push_back(i);
        }
    }
    SplinelayRayTarget *raw = nullptr;
    status.status =
        splinelay_ray_target_create(world.get(), given.data(), count_of(given), previous.get(), nullptr, &raw, &status);
    RayTarget target(raw);
    target.places_ = std::move(places);
    return target;
}

std::vector<SplinelayRayHit> RayTarget::cast(const std::vector<SplinelayRay> &rays, SplinelayAgainst against,
                                             Status &status) const {
    std::vector<SplinelayRayHit> hits(rays.size());
    status = {};
    if (get() != nullptr) {
        status.status = splinelay_raycast(get(), against, rays.data(), count_of(rays), hits.data(),
                                          sizeof(SplinelayRayHit), &status);
    }
    for (SplinelayRayHit &hit : hits) {
        if (status.ok() && hit.is_hit != 0) {
            hit.layout_index = places_[hit.layout_index];
        } else {
            hit = {};
        }
    }
    return hits;
}

} // namespace splinelay::host
