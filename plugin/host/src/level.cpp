#include "splinelay/host/level.h"

#include "lend.h"
#include "splinelay/host/spline_actor.h"
#include "worker.h"

#include <iterator>

namespace splinelay::host {

Level Level::create(const World &world, Status &status) {
    Defaulted<SplinelayLevelDef, splinelay_level_def_init> def;
    def.trace = TraceRelay::trace;
    SplinelayLevel *raw = nullptr;
    status.status = splinelay_level_create(world.get(), &def, &raw, &status);
    Level level;
    if (raw != nullptr) {
        level.handle_ = LevelHandle(raw);
        level.actors_ = std::make_shared<std::vector<SplineActor *>>();
    }
    return level;
}

Status Level::ground_changed(const std::optional<SplinelayBounds> &bounds) const {
    Status status;
    if (handle_) {
        status.status = splinelay_level_ground_changed(handle_.get(), bounds ? &*bounds : nullptr, &status);
    }
    for (SplineActor *actor : actors()) {
        actor->doubt_saved_ground();
    }
    return status;
}

std::vector<uint8_t> Level::cleared(const std::vector<SplinelayVec3> &points, Status &status) const {
    std::vector<uint8_t> result(points.size());
    status = {};
    if (handle_) {
        status.status = splinelay_level_cleared(handle_.get(), points.data(), count_of(points), sizeof(SplinelayVec3),
                                                result.data(), &status);
    }
    if (!status.ok()) {
        result.assign(points.size(), 0);
    }
    return result;
}

void Level::settle(const std::function<void(SplineActor &)> &rebuild) const {
    // A copy, as `rebuild` may destroy the actor whose level this is.
    const Level level = *this;
    if (!level) {
        return;
    }
    const std::vector<SplineActor *> &members = *level.actors_;
    // Each pass settles at least one more actor, unless `rebuild` itself keeps changing the level.
    for (size_t pass = 0; pass <= members.size(); ++pass) {
        std::vector<SplineActor *> stale;
        std::copy_if(members.begin(), members.end(), std::back_inserter(stale),
                     [](const SplineActor *actor) { return actor->is_stale(); });
        if (stale.empty()) {
            return;
        }
        // What others land on comes first, so that they are rebuilt once.
        std::stable_sort(stale.begin(), stale.end(),
                         [](const SplineActor *a, const SplineActor *b) { return a->order_ < b->order_; });
        for (SplineActor *actor : stale) {
            if (std::find(members.begin(), members.end(), actor) != members.end() && actor->is_stale()) {
                actor->tried_revision_ = level.revision();
                rebuild(*actor);
            }
        }
    }
}

void Level::disband() const {
    for (SplineActor *actor : actors()) {
        actor->worker_->retire();
        actor->set_level({});
    }
}

void Level::add(SplineActor &actor) const {
    if (actors_) {
        actors_->push_back(&actor);
    }
}

void Level::remove(SplineActor &actor) const {
    if (actors_) {
        actors_->erase(std::remove(actors_->begin(), actors_->end(), &actor), actors_->end());
    }
}

} // namespace splinelay::host
