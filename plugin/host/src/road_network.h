// A level's settings for traffic and junctions, and the answers about its roads, which are kept until those change.
#pragma once

#include "road_graph.h"
#include "splinelay/host/setting_types.h"

#include <set>

namespace splinelay::host {

class RoadNetwork {
public:
    RoadNetwork(LevelHandle level, const WorldDef &def) : level_(std::move(level)), def_(def) {}

    SplinelayTraffic traffic() const { return settings_.traffic; }
    // These two change nothing if the library refuses.
    Status set_traffic(SplinelayTraffic traffic);
    Status set_junction(const JunctionActor &owner, const SplinelayVec3 &position, Junction junction);
    void remove_junction(const JunctionActor &owner);
    bool is_unused(const JunctionActor &owner);

    // Drops the answers, since a road or a setting has changed.
    void note_change();
    uint64_t revision() const { return revision_; }
    std::shared_ptr<const RoadGraph> graph(const ActorsByHandle &actors, Status &status);

private:
    Status send();
    size_t place_of(const JunctionActor &owner) const;

    const LevelHandle level_;
    const WorldDef def_;
    Network settings_;
    // This has the owner of each of the settings' junctions.
    std::vector<const JunctionActor *> owners_;

    uint64_t revision_ = 0;
    std::optional<std::set<const JunctionActor *>> used_;
    std::shared_ptr<const RoadGraph> graph_;
};

} // namespace splinelay::host
