#include "road_graph.h"

#include "lend.h"

namespace splinelay::host {
namespace {

using GraphHandle = Shared<SplinelayRoadGraph, splinelay_road_graph_free>;

SplineActor *actor_with(SplinelayHandle handle, const ActorsByHandle &actors) {
    const auto found = actors.find(handle);
    return found != actors.end() ? found->second : nullptr;
}

JunctionInfo read_junction(const GraphHandle &graph, uint32_t index, const ActorsByHandle &actors) {
    SplinelayJunctionInfo raw{};
    splinelay_road_graph_junction(graph.get(), index, &raw, sizeof raw, nullptr);
    JunctionInfo junction{raw.id, raw.position, raw.is_plain != 0, {}, {}};
    for (const SplinelayArm &arm : copy_of(raw.arms, raw.arm_count)) {
        junction.arms.push_back({actor_with(arm.user_handle, actors), arm.distance, arm.is_incoming != 0});
    }
    for (const SplinelayRing &ring : copy_of(raw.rings, raw.ring_count)) {
        junction.rings.push_back(copy_of(ring.points, ring.point_count));
    }
    return junction;
}

Lane read_lane(const GraphHandle &graph, uint32_t index, const ActorsByHandle &actors) {
    SplinelayLane raw{};
    splinelay_road_graph_lane(graph.get(), index, &raw, sizeof raw, nullptr);
    return {raw.id,
            raw.kind,
            actor_with(raw.user_handle, actors),
            raw.junction_id,
            raw.width,
            copy_of(raw.points, raw.point_count),
            copy_of(raw.next, raw.next_count)};
}

template <typename Item> const Item *find_by_id(const std::vector<Item> &items, uint64_t id) {
    const auto found =
        std::partition_point(items.begin(), items.end(), [id](const Item &item) { return item.id < id; });
    return found != items.end() && found->id == id ? &*found : nullptr;
}

} // namespace

RoadGraph read_road_graph(const LevelHandle &level, const ActorsByHandle &actors, Status &status) {
    SplinelayRoadGraph *raw = nullptr;
    status.status = splinelay_level_road_graph(level.get(), &raw, &status);
    const GraphHandle handle(raw);
    RoadGraph graph;
    for (uint32_t i = 0; i < splinelay_road_graph_junction_count(raw); ++i) {
        graph.junctions.push_back(read_junction(handle, i, actors));
    }
    for (uint32_t i = 0; i < splinelay_road_graph_lane_count(raw); ++i) {
        graph.lanes.push_back(read_lane(handle, i, actors));
    }
    return graph;
}

const JunctionInfo *RoadGraph::find_junction(uint64_t id) const {
    return find_by_id(junctions, id);
}

const Lane *RoadGraph::find_lane(uint64_t id) const {
    return find_by_id(lanes, id);
}

} // namespace splinelay::host
