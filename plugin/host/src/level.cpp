#include "splinelay/host/level.h"

#include "lend.h"
#include "level_state.h"
#include "splinelay/host/spline_actor.h"
#include "worker.h"

namespace splinelay::host {

Level Level::create(const World &world, Status &status) {
    Defaulted<SplinelayLevelDef, splinelay_level_def_init> def;
    def.trace = TraceRelay::trace;
    SplinelayLevel *raw = nullptr;
    status.status = splinelay_level_create(world.get(), &def, &raw, &status);
    Level level;
    if (raw != nullptr) {
        level.handle_ = LevelHandle(raw);
        level.members_ = std::make_shared<Members>(level.handle_, world.def());
    }
    return level;
}

uint64_t Level::revision() const {
    return members_ ? splinelay_level_revision(handle_.get()) + members_->directory->revision() : 0;
}

Status Level::ground_changed(const std::optional<SplinelayBounds> &bounds) const {
    Status status;
    if (handle_) {
        status.status = splinelay_level_ground_changed(handle_.get(), bounds ? &*bounds : nullptr, &status);
    }
    note_edit();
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

Status Level::set_traffic(SplinelayTraffic traffic) const {
    return members_ ? members_->roads.set_traffic(traffic) : Status();
}

SplinelayTraffic Level::traffic() const {
    return members_ ? members_->roads.traffic() : SPLINELAY_TRAFFIC_RIGHT;
}

std::shared_ptr<const RoadGraph> Level::road_graph(Status &status) const {
    status = {};
    return members_ ? members_->roads.graph(members_->actors, status) : std::make_shared<const RoadGraph>();
}

uint64_t Level::roads_revision() const {
    return members_ ? members_->roads.revision() : 0;
}

std::vector<Block> Level::blocks(Status &status) const {
    status = {};
    SplinelayBlocks *raw = nullptr;
    if (handle_) {
        status.status = splinelay_level_blocks(handle_.get(), &raw, &status);
    }
    const Shared<SplinelayBlocks, splinelay_blocks_free> owner(raw);
    std::vector<Block> all(splinelay_blocks_count(raw));
    for (uint32_t i = 0; i < all.size(); ++i) {
        SplinelayBlock block{};
        splinelay_blocks_block(raw, i, &block, sizeof block, nullptr);
        all[i] = {block.id, copy_of(block.points, block.point_count)};
    }
    return all;
}

std::vector<SplineActor *> Level::actors() const {
    std::vector<SplineActor *> all;
    if (members_) {
        for (const auto &[handle, actor] : members_->actors) {
            all.push_back(actor);
        }
    }
    return all;
}

std::vector<SplinelayHandle> Level::due() const {
    std::vector<SplinelayHandle> handles;
    uint32_t count = 0;
    splinelay_level_due_splines(handle_.get(), nullptr, 0, &count, nullptr);
    handles.resize(count);
    splinelay_level_due_splines(handle_.get(), handles.data(), count_of(handles), &count, nullptr);
    const std::vector<SplinelayHandle> attached = members_->directory->stale();
    handles.insert(handles.end(), attached.begin(), attached.end());

    for (auto watched = members_->watched.begin(); watched != members_->watched.end();) {
        const SplineActor &actor = *members_->actors.at(*watched);
        handles.push_back(*watched);
        watched = actor.is_busy() || actor.worker_->is_stale() ? std::next(watched) : members_->watched.erase(watched);
    }
    return handles;
}

// Each actor has its own memory of the ground and its own job, so the actors are rebuilt one by one.
void Level::settle(const std::function<void(SplineActor &)> &rebuild) const {
    // A copy, as `rebuild` may destroy the actor whose level this is.
    const Level level = *this;
    bool has_rebuilt = static_cast<bool>(level);
    // Each pass settles at least one more actor, unless `rebuild` itself keeps changing the level.
    for (size_t pass = 0; has_rebuilt && pass <= level.members_->actors.size(); ++pass) {
        has_rebuilt = false;
        for (const SplinelayHandle handle : level.due()) {
            const auto member = level.members_->actors.find(handle);
            if (member != level.members_->actors.end() && member->second->is_stale()) {
                member->second->tried_revision_ = member->second->revision_to_try();
                rebuild(*member->second);
                has_rebuilt = true;
            }
        }
    }
}

void Level::disband() const {
    for (SplineActor *actor : actors()) {
        actor->retire();
        actor->set_level({});
    }
}

SplinelayHandle Level::add(SplineActor &actor) const {
    if (!members_) {
        return 0;
    }
    members_->actors.emplace(++members_->last, &actor);
    watch(members_->last);
    return members_->last;
}

void Level::remove(SplinelayHandle member) const {
    if (members_) {
        members_->actors.erase(member);
        members_->watched.erase(member);
        members_->paint_names.erase(member);
        note_edit();
    }
}

void Level::note_road_change() const {
    if (members_) {
        members_->roads.note_change();
    }
}

void Level::note_edit() const {
    if (members_) {
        ++members_->edit_count;
    }
}

uint64_t Level::edit_count() const {
    return members_ ? members_->edit_count + members_->directory->revision() : 0;
}

std::shared_ptr<Directory> Level::directory() const {
    return members_ ? members_->directory : std::make_shared<Directory>();
}

void Level::watch(SplinelayHandle member) const {
    if (members_) {
        members_->watched.insert(member);
    }
}

} // namespace splinelay::host
