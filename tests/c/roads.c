// Junctions, lanes and attached ends.
#include <math.h>
#include <string.h>

#include "fixture.h"

typedef struct Crossroads {
    Fence fence;
    SplinelayLevel *level;
    SplinelaySpline *roads[2];
} Crossroads;

static void settle(const Crossroads *town) {
    SplinelayLevelChanges *changes;
    SplinelayLevelChange change;
    OK(splinelay_level_rebuild(town->level, NULL, &changes, &error));
    for (uint32_t i = 0; splinelay_level_changes_get(changes, i, &change, sizeof change, NULL) == 0; i++)
        CHECK(!change.error);
    splinelay_level_changes_free(changes);
}

// The first road runs along X and the second along Y. Each reaches `reach` to both sides of the origin.
static void set_reach(const Crossroads *town, uint32_t index, double reach) {
    SplinelayPoint points[2] = {town->fence.points[0], town->fence.points[1]};
    points[0].position = index ? (SplinelayVec3){0, -reach, 0} : (SplinelayVec3){-reach, 0, 0};
    points[1].position = index ? (SplinelayVec3){0, reach, 0} : (SplinelayVec3){reach, 0, 0};
    OK(splinelay_spline_set_points(town->roads[index], points, 2, sizeof *points, &error));
}

// Each road is 7 m wide, and has the fence on its right. The user handles count from 100.
static Crossroads crossroads_create(void) {
    Crossroads town = {fence_create(NULL), NULL, {NULL}};
    OK(splinelay_level_create(town.fence.world, NULL, &town.level, &error));
    SplinelayProfilePoint profile[2];
    INIT(profile_point, profile[0]);
    INIT(profile_point, profile[1]);
    profile[0].position.side = -350, profile[1].position.side = 350;
    SplinelayLoft loft;
    INIT(loft, loft);
    loft.profile = profile, loft.profile_count = 2, loft.profile_stride = sizeof *profile;
    SplinelayLayer verge = town.fence.layer;
    verge.offset.y = 450;
    SplinelayRoad road;
    INIT(road, road);
    SplinelayLand land;
    INIT(land, land);
    land.road = &road;
    for (uint32_t i = 0; i < 2; i++) {
        OK(splinelay_spline_create(town.fence.world, &town.roads[i], &error));
        OK(splinelay_spline_set_user_handle(town.roads[i], 100 + i, &error));
        OK(splinelay_spline_set_name(town.roads[i], i ? "cross" : "high", &error));
        OK(splinelay_spline_set_lofts(town.roads[i], &loft, 1, sizeof loft, &error));
        OK(splinelay_spline_set_layers(town.roads[i], &verge, 1, sizeof verge, &error));
        OK(splinelay_spline_set_land(town.roads[i], &land, &error));
        OK(splinelay_spline_set_level(town.roads[i], town.level, &error));
        set_reach(&town, i, 5000);
    }
    settle(&town);
    return town;
}

static void crossroads_free(Crossroads *town) {
    splinelay_spline_free(town->roads[0]);
    splinelay_spline_free(town->roads[1]);
    splinelay_level_free(town->level);
    fence_free(&town->fence);
}

// Gives the id of the junction whose chunk a road has, or zero. It adds the road's corner groups to the count.
static uint64_t paved_junction(const Crossroads *town, uint32_t index, uint32_t *corner_count) {
    SplinelayLayout *layout;
    SplinelayGeometry *geometry;
    SplinelayGroup group;
    SplinelayChunk chunk;
    uint64_t id = 0;
    OK(splinelay_spline_layout(town->roads[index], &layout, &error));
    OK(splinelay_geometry_create(town->fence.world, layout, NULL, NULL, NULL, &geometry, &error));
    for (uint32_t i = 0; splinelay_layout_group(layout, i, &group, sizeof group, NULL) == 0; i++)
        *corner_count += group.part == SPLINELAY_PART_CORNER;
    for (uint32_t i = 0; splinelay_geometry_chunk(geometry, i, &chunk, sizeof chunk, NULL) == 0; i++)
        id = chunk.part == SPLINELAY_PART_JUNCTION ? chunk.source_id : id;
    splinelay_geometry_free(geometry);
    splinelay_layout_free(layout);
    return id;
}

static void a_graph_has_the_junction_and_outlives_its_level(void) {
    Crossroads town = crossroads_create();
    uint32_t corner_count = 0;
    const uint64_t id = paved_junction(&town, 0, &corner_count) ^ paved_junction(&town, 1, &corner_count);
    CHECK(id != 0 && corner_count > 0);
    set_reach(&town, 1, 6000);
    settle(&town);

    SplinelayRoadGraph *graph;
    SplinelayJunctionInfo junction;
    OK(splinelay_level_road_graph(town.level, &graph, &error));
    OK(splinelay_road_graph_junction(graph, 0, &junction, sizeof junction, &error));
    CHECK(splinelay_road_graph_junction_count(graph) == 1 && junction.id == id && !junction.is_plain);
    CHECK(junction.arm_count == 4 && junction.ring_count == 1 && junction.rings[0].point_count > 8);
    for (uint32_t i = 0; i < junction.arm_count; i++)
        CHECK(junction.arms[i].spline == town.roads[junction.arms[i].user_handle - 100]);
    crossroads_free(&town);

    SplinelayLane lane, next;
    CHECK(splinelay_road_graph_lane_count(graph) == 20);
    for (uint32_t i = 0; i < 20; i++) {
        OK(splinelay_road_graph_lane(graph, i, &lane, sizeof lane, &error));
        CHECK(lane.junction_id == (lane.kind == SPLINELAY_LANE_KIND_ROAD ? 0 : id) && fabs(lane.width - 350) < 0.01);
        const SplinelayVec3 end = lane.points[lane.point_count - 1];
        for (uint32_t k = 0; k < lane.next_count; k++) {
            OK(splinelay_road_graph_lane(graph, lane.next[k], &next, sizeof next, &error));
            CHECK(hypot(next.points[0].x - end.x, next.points[0].y - end.y) < 0.01);
        }
    }
    INVALID(splinelay_road_graph_lane(graph, 20, &lane, sizeof lane, &error), "lane_index");
    INVALID(splinelay_road_graph_lane(graph, 0, NULL, sizeof lane, &error), "lane");
    INVALID(splinelay_road_graph_junction(graph, 1, &junction, sizeof junction, &error), "junction_index");
    INVALID(splinelay_road_graph_junction(graph, 0, NULL, sizeof junction, &error), "junction");
    splinelay_road_graph_free(graph);
}

static void a_network_changes_single_junctions(void) {
    Crossroads town = crossroads_create();
    SplinelayJunction junctions[2];
    INIT(junction, junctions[0]);
    INIT(junction, junctions[1]);
    junctions[0].enabled = 0, junctions[1].near_point.x = 4000;
    SplinelayNetwork network;
    INIT(network, network);
    network.junctions = junctions, network.junction_count = 2, network.junction_stride = sizeof *junctions;
    OK(splinelay_level_set_network(town.level, &network, &error));
    CHECK(splinelay_spline_is_stale(town.roads[0]) && splinelay_spline_is_stale(town.roads[1]));
    settle(&town);
    uint32_t corner_count = 0, unused[2] = {9, 9}, count;
    CHECK(!paved_junction(&town, 0, &corner_count) && !paved_junction(&town, 1, &corner_count) && !corner_count);

    junctions[1].near_point.x = NAN;
    INVALID(splinelay_level_set_network(town.level, &network, &error), "junctions[1].near");
    network.junction_count = 0, network.traffic = 2;
    INVALID(splinelay_level_set_network(town.level, &network, &error), "network.traffic");
    OK(splinelay_level_unused_junctions(town.level, unused, 2, &count, &error));
    CHECK(count == 1 && unused[0] == 1 && unused[1] == 9);
    INVALID(splinelay_level_unused_junctions(town.level, NULL, 2, &count, &error), "indices");
    INVALID(splinelay_level_unused_junctions(town.level, unused, 2, NULL, &error), "count");
    INVALID(splinelay_level_road_graph(town.level, NULL, &error), "graph");

    OK(splinelay_level_set_network(town.level, NULL, &error));
    settle(&town);
    CHECK(paved_junction(&town, 0, &corner_count) || paved_junction(&town, 1, &corner_count));
    crossroads_free(&town);
}

// Checks where the fence starts, and the code of its one warning if it should have one.
static void check_start(const Crossroads *town, double x, double y, const char *code) {
    SplinelayLayout *layout;
    SplinelayTransform start;
    SplinelayWarning warning;
    settle(town);
    OK(splinelay_spline_layout(town->fence.spline, &layout, &error));
    OK(splinelay_layout_transform_at(layout, 0, &start, &error));
    CHECK(hypot(start.position.x - x, start.position.y - y) < 0.01);
    CHECK(splinelay_layout_warning_count(layout) == (code ? 1 : 0));
    if (code) {
        OK(splinelay_layout_warning(layout, 0, &warning, sizeof warning, &error));
        CHECK(strcmp(warning.code, code) == 0);
    }
    splinelay_layout_free(layout);
}

static void an_attached_end_follows_until_the_other_is_freed(void) {
    Crossroads town = crossroads_create();
    SplinelaySpline *fence = town.fence.spline;
    SplinelayAttachment attachment;
    INIT(attachment, attachment);
    INVALID(splinelay_spline_set_attachments(fence, &attachment, NULL, &error), "start_on.spline");
    attachment.spline = town.roads[0], attachment.offset.y = NAN;
    INVALID(splinelay_spline_set_attachments(fence, NULL, &attachment, &error), "end_on.offset");
    attachment.at.value = 1000, attachment.offset.y = 900;
    OK(splinelay_spline_set_attachments(fence, &attachment, NULL, &error));
    OK(splinelay_spline_set_name(fence, NULL, &error));
    OK(splinelay_spline_set_level(fence, town.level, &error));
    check_start(&town, -4000, 900, NULL);
    set_reach(&town, 0, 6000);
    check_start(&town, -5000, 900, NULL);

    splinelay_spline_free(town.roads[0]);
    town.roads[0] = NULL;
    check_start(&town, 0, 0, "attachment_missing");
    attachment.spline = fence;
    OK(splinelay_spline_set_attachments(fence, &attachment, NULL, &error));
    INVALID(splinelay_spline_rebuild(fence, NULL, NULL, &error), "start_on");
    OK(splinelay_spline_set_attachments(fence, NULL, NULL, &error));
    check_start(&town, 0, 0, NULL);
    crossroads_free(&town);
}

static void null_objects_are_refused(void) {
    SplinelayRoadGraph *graph;
    SplinelayJunctionInfo junction;
    SplinelayLane lane;
    uint32_t count;
    INVALID(splinelay_spline_set_name(NULL, "high", &error), "spline");
    INVALID(splinelay_spline_set_attachments(NULL, NULL, NULL, &error), "spline");
    INVALID(splinelay_level_set_network(NULL, NULL, &error), "level");
    INVALID(splinelay_level_unused_junctions(NULL, NULL, 0, &count, &error), "level");
    INVALID(splinelay_level_road_graph(NULL, &graph, &error), "level");
    INVALID(splinelay_road_graph_junction(NULL, 0, &junction, sizeof junction, &error), "graph");
    INVALID(splinelay_road_graph_lane(NULL, 0, &lane, sizeof lane, &error), "graph");
    CHECK(splinelay_road_graph_junction_count(NULL) == 0 && splinelay_road_graph_lane_count(NULL) == 0);
    splinelay_road_graph_free(NULL);
}

void test_roads(void) {
    a_graph_has_the_junction_and_outlives_its_level();
    a_network_changes_single_junctions();
    an_attached_end_follows_until_the_other_is_freed();
    null_objects_are_refused();
}
