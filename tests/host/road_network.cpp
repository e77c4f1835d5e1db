// A level's settings for junctions and traffic, and its graph of lanes.
#include "town.h"

#include "splinelay/host/junction_actor.h"

namespace splinelay::host::test {
namespace {

Junction junction_of(SplinelayHandle material, const SplinelayVec3 &near_point = {}) {
    Junction junction;
    junction.material = material;
    junction.near_point = near_point;
    return junction;
}

Network network_of(std::vector<Junction> junctions) {
    Network network;
    network.junctions = std::move(junctions);
    return network;
}

} // namespace

TEST_CASE_FIXTURE(Town, "several owners add, change and remove the settings of junctions") {
    add_road("side", {-1000, 4000, 0}, {-1000, 0, 0});
    build();
    JunctionActor at_cross;
    JunctionActor astray;
    auto at_side = std::make_unique<JunctionActor>();
    REQUIRE(at_side->set(level, {-1000, 0, 0}, junction_of(51)).ok());
    REQUIRE(astray.set(level, {7000, 4000, 0}, junction_of(52)).ok());
    REQUIRE(at_cross.set(level, {3000, 100, 0}, junction_of(53)).ok());
    settle();
    CHECK(shows_fresh_build(network_of({junction_of(51, {-1000, 0, 0}), junction_of(53, {3000, 100, 0})})));
    CHECK(!shows_fresh_build());
    CHECK((!at_side->is_unused() && astray.is_unused() && !at_cross.is_unused()));

    at_side.reset();
    settle();
    CHECK(shows_fresh_build(network_of({junction_of(53, {3000, 100, 0})})));
    CHECK((astray.is_unused() && !at_cross.is_unused()));

    cross.input.settings.transform.position.x = 3000;
    cross.rebuild();
    CHECK(at_cross.is_unused());
    Junction off;
    off.enabled = 0;
    REQUIRE(at_cross.set(level, {6000, 0, 0}, off).ok());
    settle();
    CHECK((junctions().size() == 1 && !at_cross.is_unused()));
    REQUIRE(at_cross.set({}, {6000, 0, 0}, off).ok());
    settle();
    CHECK((shows_fresh_build() && at_cross.is_unused()));
}

TEST_CASE_FIXTURE(Town, "bad settings of a junction are refused, and spoil no others") {
    build();
    JunctionActor owner;
    JunctionActor other;
    Junction bad;
    bad.has_kerb_radius = 1;
    bad.kerb_radius = -1;
    CHECK(!other.set(level, {NAN, 0, 0}, {}).ok());
    REQUIRE(owner.set(level, {3000, 0, 0}, junction_of(51)).ok());
    const Status status = owner.set(level, {3000, 0, 0}, bad);
    CHECK(std::string(status.field) == "kerb_radius");
    CHECK(std::string(status.message).find("kerb_radius: ") == 0);
    CHECK(!level.set_traffic(9).ok());
    CHECK(level.set_traffic(SPLINELAY_TRAFFIC_LEFT).ok());
    settle();
    CHECK(junctions().at(0).style.materials == std::vector<SplinelayHandle>{51});
    CHECK(other.is_unused());
}

TEST_CASE_FIXTURE(Town, "a junction's mesh stands in for its surface, with its own materials") {
    build();
    const float corners[] = {-900, -900, 0, 900, -900, 0, -900, 900, 0, 900, -900, 0, 900, 900, 0, -900, 900, 0};
    MeshDef def;
    def.slots = {{"top", 54}};
    def.parts.resize(1);
    def.parts[0].vertex_count = 6;
    def.parts[0].positions.data = corners;
    Status status;
    Junction settings;
    settings.mesh = Mesh::create(world, def, status);
    JunctionActor owner;
    REQUIRE(owner.set(level, {3000, 0, 0}, std::move(settings)).ok());
    settle();
    CHECK(junctions().at(0).style.materials == std::vector<SplinelayHandle>{54});
}

TEST_CASE("junctions' settings and the graph are in the host's axes and units") {
    WorldDef def;
    def.forward = SPLINELAY_AXIS_NEGATIVE_Z;
    def.right = SPLINELAY_AXIS_X;
    def.up = SPLINELAY_AXIS_Y;
    def.centimetres_per_unit = 100;
    Stage first(def);
    Stage second;
    second.join(first);
    first.input.points = {point_at(0, 5, 70), point_at(100, 5, 70)};
    second.input.points = {point_at(30, 5, 0), point_at(30, 5, 100)};
    for (Stage *road : {&first, &second}) {
        road->input.land.road.emplace();
        road->add_loft(700);
        road->rebuild();
    }
    JunctionActor owner;
    REQUIRE(owner.set(first.level, {30, 5, 70}, {}).ok());
    CHECK(!owner.is_unused());
    Status status;
    const std::shared_ptr<const RoadGraph> graph = first.level.road_graph(status);
    const SplinelayVec3 middle = graph->junctions.at(0).position;
    CHECK(std::hypot(middle.x - 30, middle.y - 5, middle.z - 70) < 0.01);
    CHECK(graph->lanes.at(0).width == doctest::Approx(3.5));
}

TEST_CASE_FIXTURE(Town, "the graph of a crossroads has its arms, lanes and turns") {
    build();
    const std::shared_ptr<const RoadGraph> roads = graph();
    REQUIRE(roads->junctions.size() == 1);
    const JunctionInfo &junction = roads->junctions[0];
    CHECK((roads->find_junction(junction.id) == &junction && roads->find_junction(junction.id + 1) == nullptr));
    CHECK((!junction.is_plain && junction.rings.size() == 1 && junction.rings[0].size() > 8));
    REQUIRE(junction.arms.size() == 4);
    for (const Arm &arm : junction.arms) {
        CHECK(arm.is_incoming == (arm.distance < (arm.road == high.actor.get() ? 7000 : 5000)));
    }

    std::map<SplinelayLaneKind, size_t> by_kind;
    std::map<const SplineActor *, size_t> by_road;
    for (const Lane &lane : roads->lanes) {
        ++by_kind[lane.kind];
        ++by_road[lane.road];
        CHECK(roads->find_lane(lane.id) == &lane);
        CHECK(lane.junction_id == (lane.road != nullptr ? 0 : junction.id));
        for (const uint32_t next : lane.next) {
            const SplinelayVec3 &start = roads->lanes.at(next).points.front();
            CHECK(std::hypot(start.x - lane.points.back().x, start.y - lane.points.back().y) < 0.01);
        }
    }
    CHECK(by_kind == decltype(by_kind){{SPLINELAY_LANE_KIND_ROAD, 8},
                                       {SPLINELAY_LANE_KIND_STRAIGHT, 4},
                                       {SPLINELAY_LANE_KIND_LEFT, 4},
                                       {SPLINELAY_LANE_KIND_RIGHT, 4}});
    CHECK(by_road == decltype(by_road){{nullptr, 12}, {high.actor.get(), 4}, {cross.actor.get(), 4}});
}

TEST_CASE_FIXTURE(Town, "the graph is kept until a road or the traffic changes") {
    Stage &fence = add_spline("fence", {0, 3000, 0}, {1000, 3000, 0});
    build();
    const std::shared_ptr<const RoadGraph> first = graph();
    const uint64_t revision = level.roads_revision();
    fence.input.points[1].position.x += 100;
    fence.rebuild();
    settle();
    CHECK((graph() == first && level.roads_revision() == revision));

    // Gives how far to the right of the first road's middle a lane runs that goes that road's way.
    const auto side_of_traffic = [&] {
        for (const Lane &lane : graph()->lanes) {
            if (lane.road == high.actor.get() && lane.points.front().x < lane.points.back().x) {
                return lane.points.front().y;
            }
        }
        return 0.0;
    };
    CHECK(side_of_traffic() == doctest::Approx(175));
    REQUIRE(level.set_traffic(SPLINELAY_TRAFFIC_LEFT).ok());
    CHECK((level.traffic() == SPLINELAY_TRAFFIC_LEFT && level.roads_revision() > revision));
    CHECK(side_of_traffic() == doctest::Approx(-175));

    cross.input.settings.transform.position.x = 500;
    cross.rebuild();
    CHECK(graph()->junctions.at(0).position.x == doctest::Approx(3500));
    CHECK(graph()->junctions[0].id == first->junctions.at(0).id);
    cross.actor.reset();
    CHECK((graph()->junctions.empty() && graph()->lanes.size() == 2));
    high.actor->clear();
    CHECK(graph()->lanes.empty());
    Status status;
    CHECK(Level().road_graph(status)->lanes.empty());
}

} // namespace splinelay::host::test
