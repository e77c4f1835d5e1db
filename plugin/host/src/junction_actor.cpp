#include "splinelay/host/junction_actor.h"

#include "level_state.h"

namespace splinelay::host {

Status JunctionActor::set(const Level &level, const SplinelayVec3 &position, Junction settings) {
    if (level.handle().get() != level_.handle().get()) {
        clear();
        level_ = level;
    }
    level_.note_edit();
    return level_ ? level_.members_->roads.set_junction(*this, position, std::move(settings)) : Status();
}

void JunctionActor::clear() {
    if (level_) {
        level_.members_->roads.remove_junction(*this);
        level_.note_edit();
    }
    level_ = {};
}

bool JunctionActor::is_unused() const {
    return !level_ || level_.members_->roads.is_unused(*this);
}

} // namespace splinelay::host
