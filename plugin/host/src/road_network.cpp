#include "road_network.h"

#include "lend.h"
#include "road_graph.h"
#include "vector.h"

#include <cstring>
#include <utility>

namespace splinelay::host {
namespace {

SplinelayVec3 in_our_axes(const WorldDef &def, const SplinelayVec3 &position) {
    const auto along = [&](SplinelayAxis axis) {
        return vector::dot(position, vector::direction_of(axis)) * def.centimetres_per_unit;
    };
    return {along(def.forward), along(def.right), along(def.up)};
}

// An owner does not know its place in the list, so "junctions[3].kerb_radius" becomes "kerb_radius".
void drop_list_name(char *text) {
    const char *list = std::strstr(text, "junctions[");
    const char *end = list != nullptr ? std::strstr(list, "].") : nullptr;
    if (end != nullptr) {
        std::memmove(text, end + 2, std::strlen(end + 2) + 1);
    }
}

} // namespace

Status RoadNetwork::set_traffic(SplinelayTraffic traffic) {
    const SplinelayTraffic earlier = std::exchange(settings_.traffic, traffic);
    const Status status = earlier != traffic ? send() : Status();
    if (!status.ok()) {
        settings_.traffic = earlier;
    }
    return status;
}

Status RoadNetwork::set_junction(const JunctionActor &owner, const SplinelayVec3 &position, Junction junction) {
    junction.near_point = in_our_axes(def_, position);
    const size_t place = place_of(owner);
    const bool is_new = place == owners_.size();
    if (is_new) {
        owners_.push_back(&owner);
        settings_.junctions.emplace_back();
    }
    Junction earlier = std::exchange(settings_.junctions[place], std::move(junction));
    Status status = send();
    if (status.ok()) {
        return status;
    }
    settings_.junctions[place] = std::move(earlier);
    if (is_new) {
        owners_.pop_back();
        settings_.junctions.pop_back();
    }
    drop_list_name(status.field);
    drop_list_name(status.message);
    return status;
}

// The last one fills the hole, because the library makes the roads stale near each entry whose place changes.
void RoadNetwork::remove_junction(const JunctionActor &owner) {
    const size_t place = place_of(owner);
    if (place == owners_.size()) {
        return;
    }
    std::swap(owners_[place], owners_.back());
    std::swap(settings_.junctions[place], settings_.junctions.back());
    owners_.pop_back();
    settings_.junctions.pop_back();
    send();
}

bool RoadNetwork::is_unused(const JunctionActor &owner) {
    if (!used_) {
        std::vector<uint32_t> unused(owners_.size());
        uint32_t count = 0;
        splinelay_level_unused_junctions(level_.get(), unused.data(), count_of(unused), &count, nullptr);
        unused.resize(std::min<size_t>(count, unused.size()));
        std::set<const JunctionActor *> &used = used_.emplace();
        for (size_t place = 0; place < owners_.size(); ++place) {
            if (!std::binary_search(unused.begin(), unused.end(), place)) {
                used.insert(owners_[place]);
            }
        }
    }
    return used_->count(&owner) == 0;
}

void RoadNetwork::note_change() {
    ++revision_;
    used_.reset();
    graph_.reset();
}

std::shared_ptr<const RoadGraph> RoadNetwork::graph(const ActorsByHandle &actors, Status &status) {
    status = {};
    if (graph_) {
        return graph_;
    }
    auto graph = std::make_shared<const RoadGraph>(read_road_graph(level_, actors, status));
    if (status.ok()) {
        graph_ = graph;
    }
    return graph;
}

Status RoadNetwork::send() {
    settings_.bind();
    Status status;
    status.status = splinelay_level_set_network(level_.get(), &settings_, &status);
    note_change();
    return status;
}

size_t RoadNetwork::place_of(const JunctionActor &owner) const {
    return static_cast<size_t>(std::find(owners_.begin(), owners_.end(), &owner) - owners_.begin());
}

} // namespace splinelay::host
