// Refuses each large block in turn, in every part of the header. Each call must give a status, leak nothing, and in
// the end give what it would have given without a refusal.
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

// The header promises a status above this size. Lists double, so refusing the size itself reaches many more of them.
enum { LARGE_BLOCK = 128 << 10, MOST_SIZES = 4096 };

// The blocks of one size that a call asks for. Counting by size finds each block again in the next attempt, although
// threads change their order and caches that were filled meanwhile are not asked for again.
typedef struct Blocks {
    size_t size, asked, refused;
} Blocks;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Blocks blocks[MOST_SIZES];
static size_t size_count, refusal_count;
static int is_refusing, has_refused;

static SplinelayWorld *world;
// Of every result so far.
static uint64_t digest;

// Refuses one block in each attempt: the first that no earlier attempt of the call was refused.
static int refuses_in_turn(size_t size) {
    if (size < LARGE_BLOCK)
        return 0;
    pthread_mutex_lock(&lock);
    Blocks *same = blocks;
    while (same < blocks + size_count && same->size != size)
        same++;
    if (same == blocks + size_count && ++size_count < MOST_SIZES)
        *same = (Blocks){size, 0, 0};
    const int refuses = !has_refused && same->asked++ == same->refused;
    same->refused += (size_t)refuses;
    has_refused |= refuses;
    pthread_mutex_unlock(&lock);
    return refuses;
}

static void begin_attempt(void) {
    CHECK(size_count < MOST_SIZES / 2);
    for (size_t i = 0; i < size_count; i++)
        blocks[i].asked = 0;
    has_refused = 0;
    refuse_allocations(is_refusing ? refuses_in_turn : NULL);
}

// Returns whether the call must be made again. A call may also do without the block, as a query does without its table.
static int end_attempt(SplinelayStatus status, const char *call, int line) {
    refuse_allocations(NULL);
    refusal_count += (size_t)has_refused;
    const int is_refused = has_refused && status == SPLINELAY_STATUS_OUT_OF_MEMORY && error.status == status;
    check(is_refused || status == SPLINELAY_STATUS_OK, call, __FILE__, line);
    size_count = is_refused ? size_count : 0;
    return is_refused;
}

// A loop that makes a call until it succeeds. Its body runs after each refusal.
#define WHILE_REFUSED(call) while (begin_attempt(), end_attempt(call, #call, __LINE__))
#define RETRY(call)                                                                                                    \
    WHILE_REFUSED(call) {}
#define NOTE(value) note(&(value), sizeof(value))

static void note(const void *bytes, size_t count) {
    digest = add_bytes(digest, bytes, count);
}

// The workload's inputs, which are freed after each part of it.
static void *inputs[64];
static size_t input_count;

static void *input(size_t count, size_t size) {
    CHECK(input_count < sizeof inputs / sizeof *inputs);
    return inputs[input_count++] = calloc(count, size);
}

// A wavy path with a point every 4 m, and a corner at every seventh.
static SplinelayPoint *wavy_points(uint32_t count) {
    SplinelayPoint *points = input(count, sizeof *points);
    for (uint32_t i = 0; i < count; i++) {
        INIT(point, points[i]);
        points[i].id = i + 1;
        points[i].type = i % 7 == 3 ? SPLINELAY_POINT_TYPE_LINEAR : SPLINELAY_POINT_TYPE_SMOOTH;
        points[i].position = (SplinelayVec3){400.0 * i, i % 3 * 40.0, i % 5 * 4.0};
    }
    return points;
}

static SplinelayRange *many_ranges(uint32_t count) {
    SplinelayRange *ranges = input(count, sizeof *ranges);
    for (uint32_t i = 0; i < count; i++) {
        INIT(range, ranges[i]);
        ranges[i].begin.value = 390.0 * (count - i), ranges[i].length = 120;
    }
    return ranges;
}

static void note_layout(const SplinelayLayout *layout) {
    SplinelayGroup group;
    SplinelayChange change;
    SplinelayWarning warning;
    // The count has no status, so it must be right without any memory.
    begin_attempt();
    const uint32_t group_count = splinelay_layout_group_count(layout);
    CHECK(!end_attempt(SPLINELAY_STATUS_OK, "group_count", __LINE__) && !has_refused);
    for (uint32_t i = 0; i < group_count; i++) {
        RETRY(splinelay_layout_group(layout, i, &group, sizeof group, &error));
        note(&group, offsetof(SplinelayGroup, materials));
    }
    INVALID(splinelay_layout_group(layout, group_count, &group, sizeof group, &error), "group_index");
    for (uint32_t i = 0; splinelay_layout_change(layout, i, &change, sizeof change, NULL) == 0; i++) {
        NOTE(change);
        if (splinelay_layout_change_group(layout, i, &group, sizeof group, NULL) == 0)
            note(&group, offsetof(SplinelayGroup, materials));
    }
    for (uint32_t i = 0; splinelay_layout_warning(layout, i, &warning, sizeof warning, NULL) == 0; i++)
        note(warning.message, strlen(warning.message));
    const uint64_t pieces = layout_hash(layout);
    NOTE(pieces);
}

static SplinelayLayout *rebuild(SplinelaySpline *spline) {
    SplinelayLayout *before, *latest, *layout = NULL;
    OK(splinelay_spline_layout(spline, &before, &error));
    WHILE_REFUSED(splinelay_spline_rebuild(spline, NULL, &layout, &error)) {
        OK(splinelay_spline_layout(spline, &latest, &error));
        CHECK(!layout && latest == before);
        splinelay_layout_free(latest);
    }
    CHECK(splinelay_layout_revision(layout) == splinelay_layout_revision(before) + 1);
    splinelay_layout_free(before);
    note_layout(layout);
    return layout;
}

static void check_unchanged(SplinelaySpline *spline) {
    SplinelayLayout *layout;
    OK(splinelay_spline_rebuild(spline, NULL, &layout, &error));
    CHECK(splinelay_layout_change_count(layout) == 0);
    splinelay_layout_free(layout);
}

static SplinelaySpline *spline_with(const SplinelayPoint *points, uint32_t count, const SplinelayLayer *layers,
                                    uint32_t layer_count) {
    SplinelaySpline *spline;
    RETRY(splinelay_spline_create(world, &spline, &error));
    RETRY(splinelay_spline_set_points(spline, points, count, sizeof *points, &error));
    RETRY(splinelay_spline_set_layers(spline, layers, layer_count, sizeof *layers, &error));
    return spline;
}

static void note_hulls(SplinelayHulls *hulls) {
    SplinelayHull hull;
    for (uint32_t i = 0; splinelay_hulls_hull(hulls, i, &hull, sizeof hull, NULL) == 0; i++) {
        note(hull.positions, sizeof(float[3]) * hull.vertex_count);
        note(hull.indices, sizeof(uint32_t) * hull.index_count);
    }
    splinelay_hulls_free(hulls);
}

// Plans the geometry, writes the first primitive of each chunk, and makes the hulls of the first and the last chunk.
static SplinelayGeometry *bake(const SplinelayLayout *layout, const SplinelayGeometry *previous) {
    SplinelayGeometryDef def;
    INIT(geometry_def, def);
    def.contents = SPLINELAY_CONTENTS_MERGED;
    SplinelayGeometry *geometry;
    RETRY(splinelay_geometry_create(world, layout, &def, previous, NULL, &geometry, &error));
    SplinelayChunkChange change;
    for (uint32_t i = 0; splinelay_geometry_change(geometry, i, &change, sizeof change, NULL) == 0; i++)
        NOTE(change);

    const uint32_t count = splinelay_geometry_chunk_count(geometry);
    SplinelayPrimitiveBuffers *buffers = input(count, sizeof *buffers);
    for (uint32_t i = 0; i < count; i++) {
        SplinelayPrimitive primitive;
        OK(splinelay_geometry_primitive(geometry, i, 0, &primitive, sizeof primitive, &error));
        INIT(primitive_buffers, buffers[i]);
        buffers[i].chunk_index = i, buffers[i].vertex_capacity = primitive.vertex_count;
        buffers[i].positions.data = calloc(primitive.vertex_count, sizeof(float[3]));
    }
    RETRY(splinelay_geometry_write(geometry, buffers, count, sizeof *buffers, NULL, &error));
    for (uint32_t i = 0; i < count; i++) {
        note(buffers[i].positions.data, sizeof(float[3]) * buffers[i].vertex_capacity);
        free(buffers[i].positions.data);
    }
    for (int is_last = 0; is_last < 2; is_last++) {
        SplinelayHulls *hulls;
        RETRY(splinelay_geometry_hulls(geometry, is_last ? count - 1 : 0, NULL, &hulls, &error));
        note_hulls(hulls);
    }
    return geometry;
}

static SplinelayRayTarget *shoot(const SplinelayLayout *layout, const SplinelayRayTarget *previous) {
    SplinelayRayTarget *target;
    RETRY(splinelay_ray_target_create(world, &layout, 1, previous, NULL, &target, &error));
    for (int i = 0; i < 20; i++) {
        const SplinelayRay ray = {{37.0 * i, 5, 1000}, {37.0 * i, 5, -1000}};
        SplinelayRayHit hit;
        RETRY(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, &ray, 1, &hit, sizeof hit, &error));
        NOTE(hit);
    }
    return target;
}

enum { BAKE = 1, SHOOT = 2 };

// Builds the spline, and again after its first point has moved, with the `extras` each time. It frees the spline.
static void build_and_edit(SplinelaySpline *spline, SplinelayPoint first, int extras) {
    SplinelayGeometry *geometries[3] = {NULL};
    SplinelayRayTarget *targets[3] = {NULL};
    for (int round = 1; round < 3; round++) {
        SplinelayLayout *layout = rebuild(spline);
        geometries[round] = extras & BAKE ? bake(layout, geometries[round - 1]) : NULL;
        targets[round] = extras & SHOOT ? shoot(layout, targets[round - 1]) : NULL;
        splinelay_layout_free(layout);
        first.position.x -= 130;
        RETRY(splinelay_spline_edit_points(spline, 0, 1, &first, 1, sizeof first, &error));
    }
    for (int round = 1; round < 3; round++) {
        splinelay_geometry_free(geometries[round]);
        splinelay_ray_target_free(targets[round]);
    }
    splinelay_spline_free(spline);
}

static void query(const SplinelayLayout *layout) {
    const SplinelayVec3 position = {123456, 500, 0};
    double distance;
    RETRY(splinelay_layout_nearest_distance(layout, &position, &distance, &error));
    NOTE(distance);
    // So many queries make the layout build its table.
    for (int i = 0; i < 50000; i++) {
        SplinelayTransform transform;
        RETRY(splinelay_layout_transform_at(layout, 77.0 * i, &transform, &error));
        NOTE(transform);
    }
}

static void many_points_and_groups(const SplinelayLayer *fence) {
    enum { COUNT = 9000 };
    SplinelayPoint *points = wavy_points(COUNT);
    SplinelayLayer layer = *fence;
    layer.restart = SPLINELAY_RESTART_POINT, layer.spacing = 400, layer.cell_size = 1500;
    SplinelaySpline *spline = spline_with(points, 10, &layer, 1);
    splinelay_layout_free(rebuild(spline));
    WHILE_REFUSED(splinelay_spline_edit_points(spline, 10, 0, points + 10, COUNT - 10, sizeof *points, &error)) {
        check_unchanged(spline);
        // The refused points must not keep their ids, nor the others lose theirs.
        INVALID(splinelay_spline_edit_points(spline, 10, 0, points, 1, sizeof *points, &error), "points[0].id");
        OK(splinelay_spline_edit_points(spline, 10, 0, points + 10, 1, sizeof *points, &error));
        OK(splinelay_spline_edit_points(spline, 10, 1, NULL, 0, sizeof *points, &error));
    }
    SplinelayLayout *layout = rebuild(spline);
    query(layout);
    splinelay_layout_free(layout);

    // Without ids, two points at one place make every id depend on the whole list.
    for (uint32_t i = 0; i < COUNT; i++)
        points[i].id = 0;
    points[1].position = points[0].position;
    WHILE_REFUSED(splinelay_spline_set_points(spline, points, COUNT, sizeof *points, &error)) {
        check_unchanged(spline);
    }
    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.orientation = SPLINELAY_ORIENTATION_TRANSPORT;
    RETRY(splinelay_spline_set_settings(spline, &settings, &error));
    build_and_edit(spline, points[0], 0);
}

static void long_spans_and_many_layers(const SplinelayLayer *fence) {
    enum { COUNT = 4000 };
    SplinelayPoint *points = wavy_points(2);
    SplinelayLayer *layers = input(COUNT, sizeof *layers);
    for (uint32_t i = 0; i < COUNT; i++)
        layers[i] = *fence, layers[i].max_pieces = 2;
    layers[0].spacing = -95, layers[0].max_pieces = 5000;
    points[1].position.x = 2e7;
    build_and_edit(spline_with(points, 2, layers, COUNT), points[0], 0);
}

static void many_chunks(const SplinelayLayer *fence) {
    enum { COUNT = 2500 };
    SplinelayPoint *points = wavy_points(COUNT);
    SplinelayLayer layers[2] = {*fence, *fence};
    layers[0].mode = SPLINELAY_LAYER_MODE_CURVE, layers[0].spacing = 400, layers[0].tolerance = 50;
    layers[0].restart = layers[1].restart = SPLINELAY_RESTART_POINT;
    build_and_edit(spline_with(points, COUNT, layers, 2), points[0], BAKE | SHOOT);
}

static void zones_channels_and_overrides(const SplinelayLayer *fence) {
    enum { COUNT = 6000 };
    SplinelayPoint *points = wavy_points(200);
    for (uint32_t i = 0; i < 200; i++)
        points[i].position.x *= 30;
    SplinelayZone zone;
    INIT(zone, zone);
    zone.name = "gates", zone.ranges = many_ranges(COUNT), zone.range_count = COUNT;
    zone.range_stride = sizeof *zone.ranges;
    SplinelayChannelKey *keys = input(COUNT, sizeof *keys);
    SplinelayOverride *overrides = input(COUNT, sizeof *overrides);
    for (uint32_t i = 0; i < COUNT; i++) {
        keys[i].at.value = 390.0 * (i * 7 % COUNT), keys[i].value = i % 4;
        INIT(override, overrides[i]);
        overrides[i].key.source_id = 1 + i % 2, overrides[i].key.ordinal = 3 * i, overrides[i].offset.z = 5;
    }
    SplinelayChannel channel;
    INIT(channel, channel);
    channel.name = "sway", channel.keys = keys, channel.key_count = COUNT;
    SplinelayDrive drive;
    INIT(drive, drive);
    drive.channel = channel.name;
    SplinelayZoneFilter filter;
    INIT(zone_filter, filter);
    filter.except = &zone.name, filter.except_count = 1;

    SplinelayLayer layers[2] = {*fence, *fence};
    layers[0].hidden = zone.ranges, layers[0].hidden_count = COUNT, layers[0].hidden_stride = zone.range_stride;
    layers[0].drives = &drive, layers[0].drive_count = 1, layers[0].drive_stride = sizeof drive;
    layers[0].spacing = 200, layers[1].zones = &filter, layers[1].fit = SPLINELAY_FIT_STRETCH;
    SplinelaySpline *spline = spline_with(points, 200, layers, 2);
    RETRY(splinelay_spline_set_zones(spline, &zone, 1, sizeof zone, &error));
    RETRY(splinelay_spline_set_channels(spline, &channel, 1, sizeof channel, &error));
    splinelay_layout_free(rebuild(spline));
    WHILE_REFUSED(splinelay_spline_set_overrides(spline, overrides, COUNT, sizeof *overrides, &error)) {
        check_unchanged(spline);
    }
    splinelay_layout_free(rebuild(spline));
    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.closed = 1;
    RETRY(splinelay_spline_set_settings(spline, &settings, &error));
    splinelay_layout_free(rebuild(spline));
    splinelay_spline_free(spline);
}

static void chords_links_and_actors_on_the_ground(const SplinelayLayer *fence) {
    enum { COUNT = 1200 };
    SplinelayPoint *points = wavy_points(COUNT);
    SplinelayGround ground;
    INIT(ground, ground);
    ground.probe = SPLINELAY_PROBE_ENDS, ground.drape = 1;
    SplinelayLink link;
    INIT(link, link);
    link.between = "posts", link.sag = 5;
    SplinelayLayer layers[3] = {*fence, *fence, *fence};
    layers[0].name = "posts", layers[0].fit = SPLINELAY_FIT_CHORD, layers[0].ground = layers[2].ground = &ground;
    layers[1].link = &link, layers[1].mode = layers[2].mode = SPLINELAY_LAYER_MODE_CURVE;
    layers[2].measure = SPLINELAY_MEASURE_OFFSET, layers[2].offset.y = 30;
    SplinelayActorRow row;
    INIT(actor_row, row);
    row.actor_class = 9, row.step = 100, row.step_jitter = 10, row.ground = &ground;
    SplinelaySpline *spline = spline_with(points, COUNT, layers, 3);
    SplinelayLevel *level = hilly_level(world);
    RETRY(splinelay_spline_set_actor_rows(spline, &row, 1, sizeof row, &error));
    RETRY(splinelay_spline_set_level(spline, level, &error));
    build_and_edit(spline, points[0], 0);
    splinelay_level_free(level);
}

static SplinelayLoft loft_of(uint32_t count, double width) {
    SplinelayProfilePoint *profile = input(count, sizeof *profile);
    for (uint32_t i = 0; i < count; i++) {
        INIT(profile_point, profile[i]);
        profile[i].position = (SplinelayProfileVec){width * (i / (count - 1.0) - 0.5), i % 2};
    }
    SplinelayLoft loft;
    INIT(loft, loft);
    loft.profile = profile, loft.profile_count = count, loft.profile_stride = sizeof *profile;
    return loft;
}

static void a_wide_loft(const SplinelayLayer *fence) {
    SplinelayPoint *points = wavy_points(2);
    SplinelayLoft lofts[3] = {loft_of(4000, 9000), loft_of(1000, 9000), loft_of(4000, 9000)};
    // This is the largest profile whose caps the header vouches for.
    lofts[1].closed = lofts[1].caps = 1;
    ((SplinelayProfilePoint *)lofts[1].profile)[0].position.up = -500;
    lofts[0].collider = SPLINELAY_COLLIDER_HULLS, lofts[2].collider = SPLINELAY_COLLIDER_TRIANGLES;
    lofts[2].vertical_align = 1;
    SplinelaySpline *spline = spline_with(points, 2, fence, 0);
    RETRY(splinelay_spline_set_lofts(spline, lofts, 3, sizeof *lofts, &error));
    build_and_edit(spline, points[0], BAKE | SHOOT);
}

// A road follows the ground and clears it. One fence lands on the road, and the road opens gaps in another.
static void a_road_in_a_level(const SplinelayLayer *fence) {
    enum { COUNT = 1200, PLACES = 140000 };
    SplinelayPoint *points = wavy_points(COUNT);
    SplinelayLevel *level = hilly_level(world);
    SplinelayLoftGround loft_ground;
    INIT(loft_ground, loft_ground);
    loft_ground.follow_hills = loft_ground.road = 1;
    SplinelayProfileGroup verge;
    INIT(profile_group, verge);
    verge.name = "verge", verge.seat = SPLINELAY_SEAT_GROUND;
    SplinelayLoft loft = loft_of(3, 200);
    ((SplinelayProfilePoint *)loft.profile)[2].group = verge.name;
    loft.groups = &verge, loft.group_count = 1, loft.group_stride = sizeof verge;
    loft.ground = &loft_ground, loft.tolerance = 10;
    SplinelayClearing clearing;
    INIT(clearing, clearing);
    clearing.width = clearing.generated_width = 60;
    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.priority = 1, settings.order = -1;
    SplinelaySpline *road = spline_with(points, COUNT, fence, 0);
    RETRY(splinelay_spline_set_lofts(road, &loft, 1, sizeof loft, &error));
    RETRY(splinelay_spline_set_clearing(road, &clearing, &error));
    RETRY(splinelay_spline_set_settings(road, &settings, &error));
    RETRY(splinelay_spline_set_level(road, level, &error));
    splinelay_layout_free(rebuild(road));

    SplinelayVec3 *places = input(PLACES, sizeof *places);
    uint8_t *cleared = input(PLACES, 1);
    for (uint32_t i = 0; i < PLACES; i++)
        places[i] = (SplinelayVec3){40.0 * i, i % 100, 0};
    RETRY(splinelay_level_cleared(level, places, PLACES, sizeof *places, cleared, &error));
    note(cleared, PLACES);

    SplinelayGround ground;
    INIT(ground, ground);
    ground.on = SPLINELAY_GROUND_ON_SPLINES;
    SplinelayLayer layers[2] = {*fence, *fence};
    layers[0].ground = &ground, layers[0].cleared_by = SPLINELAY_CLEARED_BY_NONE, layers[1].offset.y = 30;
    SplinelaySpline *spline = spline_with(points, COUNT, layers, 2);
    RETRY(splinelay_spline_set_level(spline, level, &error));
    splinelay_layout_free(rebuild(spline));
    build_and_edit(road, points[0], BAKE);
    CHECK(splinelay_spline_is_stale(spline));
    splinelay_layout_free(rebuild(spline));
    splinelay_spline_free(spline);
    splinelay_level_free(level);
}

static void note_lanes(const SplinelayLevel *level) {
    SplinelayRoadGraph *graph;
    SplinelayLane lane;
    RETRY(splinelay_level_road_graph(level, &graph, &error));
    CHECK(splinelay_road_graph_junction_count(graph) == 1);
    for (uint32_t i = 0; splinelay_road_graph_lane(graph, i, &lane, sizeof lane, NULL) == 0; i++) {
        NOTE(lane.id);
        note(lane.points, sizeof *lane.points * lane.point_count);
    }
    splinelay_road_graph_free(graph);
}

// A long road and a short one cross, in a level that has many settings for junctions.
static void a_crossroads(const SplinelayLayer *fence) {
    enum { COUNT = 1200, SETTINGS = 3000 };
    SplinelayPoint *paths[2] = {wavy_points(COUNT), wavy_points(2)};
    paths[1][0].position = (SplinelayVec3){6000, -3000, 0}, paths[1][1].position = (SplinelayVec3){6000, 3000, 0};
    SplinelayLevel *level = hilly_level(world);
    SplinelayRoad road;
    INIT(road, road);
    SplinelayLand land;
    INIT(land, land);
    land.road = &road;
    const SplinelayLoft loft = loft_of(3, 200);
    SplinelayLayer verge = *fence;
    verge.offset.y = 300;
    SplinelaySpline *roads[2];
    for (int i = 0; i < 2; i++) {
        roads[i] = spline_with(paths[i], i ? 2 : COUNT, &verge, 1);
        RETRY(splinelay_spline_set_lofts(roads[i], &loft, 1, sizeof loft, &error));
        RETRY(splinelay_spline_set_land(roads[i], &land, &error));
        RETRY(splinelay_spline_set_level(roads[i], level, &error));
        splinelay_layout_free(rebuild(roads[i]));
    }

    SplinelayJunction *junctions = input(SETTINGS, sizeof *junctions);
    for (uint32_t i = 0; i < SETTINGS; i++) {
        INIT(junction, junctions[i]);
        junctions[i].near_point = (SplinelayVec3){6000, 5000.0 * i, 0};
        junctions[i].has_kerb_radius = 1, junctions[i].kerb_radius = 250;
    }
    SplinelayNetwork network;
    INIT(network, network);
    network.junctions = junctions, network.junction_count = SETTINGS, network.junction_stride = sizeof *junctions;
    RETRY(splinelay_level_set_network(level, &network, &error));
    uint32_t unused_count;
    RETRY(splinelay_level_unused_junctions(level, NULL, 0, &unused_count, &error));
    CHECK(unused_count == SETTINGS - 1);
    splinelay_layout_free(rebuild(roads[1]));
    note_lanes(level);
    build_and_edit(roads[0], paths[0][0], BAKE);
    splinelay_layout_free(rebuild(roads[1]));
    splinelay_spline_free(roads[1]);
    splinelay_level_free(level);
}

// A square of 200 m has 10,000 pieces in rows and about as many in a scatter on the ground.
static void a_wood_and_an_orchard(const SplinelayLayer *fence) {
    SplinelayPoint *points = wavy_points(4);
    for (int i = 0; i < 4; i++) {
        points[i].type = SPLINELAY_POINT_TYPE_LINEAR;
        points[i].position = (SplinelayVec3){i == 1 || i == 2 ? 20000 : 0, i > 1 ? 20000 : 0, 0};
    }
    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.closed = 1;
    SplinelayFillGround ground;
    INIT(fill_ground, ground);
    SplinelayFill fills[2];
    for (int i = 0; i < 2; i++) {
        INIT(fill, fills[i]);
        fills[i].mesh = fence->mesh;
    }
    fills[0].kind = SPLINELAY_FILL_KIND_ROWS, fills[0].has_step = 1, fills[0].step = (SplinelayVec2){200, 200};
    fills[1].kind = SPLINELAY_FILL_KIND_SCATTER, fills[1].has_spacing = 1, fills[1].spacing = 120;
    fills[1].ground = &ground;
    SplinelayLevel *level = hilly_level(world);
    SplinelaySpline *spline = spline_with(points, 4, fence, 0);
    RETRY(splinelay_spline_set_settings(spline, &settings, &error));
    RETRY(splinelay_spline_set_fills(spline, fills, 2, sizeof *fills, &error));
    RETRY(splinelay_spline_set_level(spline, level, &error));
    build_and_edit(spline, points[0], SHOOT);
    splinelay_level_free(level);
}

// A ball of 100 cm with 16-bit indices and no normals. It is also its own hull.
static SplinelayMesh *ball(void) {
    enum { SIDE = 80, VERTICES = SIDE * SIDE, INDICES = 6 * (SIDE - 1) * (SIDE - 1) };
    float(*positions)[3] = input(VERTICES, sizeof *positions);
    uint16_t *indices = input(INDICES, sizeof *indices), *next = indices;
    for (int i = 0; i < VERTICES; i++) {
        const int row = i / SIDE, column = i % SIDE;
        const float along = 3.14f * (float)row / SIDE, around = 6.28f * (float)column / SIDE, radius = 50 * sinf(along);
        positions[i][0] = 50 * cosf(along), positions[i][1] = radius * cosf(around);
        positions[i][2] = radius * sinf(around);
        const int quad[6] = {0, 1, SIDE, 1, SIDE + 1, SIDE};
        for (int k = 0; k < 6 && row < SIDE - 1 && column < SIDE - 1; k++)
            *next++ = (uint16_t)(i + quad[k]);
    }
    SplinelayMeshPart part;
    INIT(mesh_part, part);
    part.vertex_count = VERTICES, part.positions.data = *positions;
    part.uv_sets[0] = (SplinelayAttribute){*positions, sizeof *positions};
    part.index_count = INDICES, part.index_size = sizeof *indices, part.indices = indices;
    SplinelayMeshHull hull;
    INIT(mesh_hull, hull);
    hull.vertex_count = VERTICES, hull.positions = part.positions, hull.is_sight = 1;
    SplinelayMeshDef def;
    INIT(mesh_def, def);
    def.parts = &part, def.part_count = 1, def.part_stride = sizeof part;
    def.hulls = &hull, def.hull_count = 1, def.hull_stride = sizeof hull;
    SplinelayMesh *mesh;
    RETRY(splinelay_mesh_create(world, &def, &mesh, &error));
    return mesh;
}

static void a_large_mesh(const SplinelayLayer *fence) {
    SplinelayMesh *mesh = ball();
    for (SplinelayCollider collider = 0; collider <= SPLINELAY_COLLIDER_TRIANGLES; collider++) {
        SplinelayHulls *hulls;
        RETRY(splinelay_mesh_hulls(mesh, collider, NULL, &hulls, &error));
        note_hulls(hulls);
    }
    SplinelayPoint *points = wavy_points(3);
    SplinelayLayer layers[2] = {*fence, *fence};
    layers[0].mode = SPLINELAY_LAYER_MODE_CURVE, layers[0].fit = SPLINELAY_FIT_CUT, layers[0].length = 600;
    for (int i = 0; i < 2; i++)
        layers[i].mesh = mesh, layers[i].collider = SPLINELAY_COLLIDER_TRIANGLES, layers[i].max_pieces = 2;
    SplinelaySpline *spline = spline_with(points, 3, layers, 2);
    SplinelayLayout *layout = rebuild(spline);
    splinelay_geometry_free(bake(layout, NULL));
    splinelay_ray_target_free(shoot(layout, NULL));
    splinelay_layout_free(layout);
    splinelay_spline_free(spline);
    splinelay_mesh_free(mesh);
}

static void billboards(const SplinelayLayer *fence) {
    enum { COUNT = 9000 };
    SplinelayLayer layer = *fence;
    layer.is_far = 1, layer.restart = SPLINELAY_RESTART_POINT, layer.spacing = 400;
    SplinelaySpline *spline = spline_with(wavy_points(3000), 3000, &layer, 1);
    SplinelayLayout *layout = rebuild(spline);
    SplinelayAtlasDef atlas_def;
    INIT(atlas_def, atlas_def);
    atlas_def.layouts = (const SplinelayLayout *const *)&layout, atlas_def.layout_count = 1;
    SplinelayAtlas *atlas;
    RETRY(splinelay_atlas_create(world, &atlas_def, NULL, &atlas, &error));

    // Half of them crowd into the first cell, and the others have a cell each.
    SplinelayFarInstance *instances = input(COUNT, sizeof *instances);
    for (uint32_t i = 0; i < COUNT; i++)
        instances[i] = (SplinelayFarInstance){{i % 2 * 2e4 * i, 0, 0}, 1, 1, fence->mesh, 0};
    SplinelayFarCellsDef def;
    INIT(far_cells_def, def);
    def.layouts = atlas_def.layouts, def.layout_count = 1, def.instances = instances, def.instance_count = COUNT;
    SplinelayFarCells *cells;
    RETRY(splinelay_far_cells_create(atlas, &def, &cells, &error));
    float *floats = input(COUNT, sizeof(float[28]));
    uint32_t *indices = input(COUNT, sizeof(uint32_t[6]));
    SplinelayFarCell cell;
    for (uint32_t i = 0; splinelay_far_cells_cell(cells, i, &cell, sizeof cell, NULL) == 0; i++) {
        const size_t quads = cell.quad_count;
        RETRY(splinelay_far_cells_write(cells, i, COUNT, floats, floats + 12 * quads, floats + 20 * quads, indices,
                                        &error));
        note(floats, sizeof(float[28]) * quads);
        NOTE(cell);
    }
    splinelay_far_cells_free(cells);
    splinelay_atlas_free(atlas);
    splinelay_layout_free(layout);
    splinelay_spline_free(spline);
}

static void note_shape(SplinelayShape *shape) {
    SplinelayPoint point;
    for (uint32_t i = 0; splinelay_shape_point(shape, i, &point, sizeof point, NULL) == 0; i++)
        NOTE(point);
    splinelay_shape_free(shape);
}

static void shapes(const SplinelayLayer *fence) {
    (void)fence;
    enum { COUNT = 1500 };
    SplinelayShapeDef def;
    INIT(shape_def, def);
    def.points = wavy_points(COUNT), def.point_count = COUNT, def.point_stride = sizeof *def.points;
    SplinelayShape *shape, *result;
    SplinelayLevel *level = hilly_level(world);
    RETRY(splinelay_shape_create(world, &def, &shape, &error));
    for (uint32_t i = 0; i < splinelay_shape_step_kind_count(); i++) {
        SplinelayShapeStepKind kind;
        SplinelayShapeStepParameter parameter;
        OK(splinelay_shape_step_kind(i, &kind, sizeof kind, &error));
        const double count = COUNT;
        SplinelayShapeStepSetting setting = {NULL, &count, 1};
        for (uint32_t k = 0; splinelay_shape_step_parameter(i, k, &parameter, sizeof parameter, NULL) == 0; k++)
            setting.name = parameter.unit == SPLINELAY_PARAMETER_UNIT_COUNT && parameter.max == 100000 ? parameter.name
                                                                                                       : setting.name;
        SplinelayShapeStep step;
        INIT(shape_step, step);
        step.kind = kind.name, step.settings = &setting, step.setting_count = setting.name != NULL;
        RETRY(splinelay_shape_run(shape, &step, 1, sizeof step, level, &result, &error));
        CHECK(splinelay_shape_point_count(result) >= (strcmp(kind.name, "simplify") == 0 ? 2 : COUNT));
        note_shape(result);
    }
    for (int is_moved = 0; is_moved < 2; is_moved++) {
        def.transform.position.x = is_moved;
        RETRY(splinelay_shape_copy(shape, &def.transform, &result, &error));
        note_shape(result);
    }
    RETRY(splinelay_shape_align_end(shape, shape, &result, &error));
    note_shape(result);
    splinelay_shape_free(shape);
    splinelay_level_free(level);
}

static void read_ridges(void *user, const SplinelayTerrainWindow *window, float *heights, uint32_t stride) {
    (void)user;
    for (uint32_t row = 0; row < window->rows; row++) {
        for (uint32_t column = 0; column < window->columns; column++)
            heights[(size_t)row * stride + column] = (float)abs((int)((window->column + column) % 60) - 30) * 20;
    }
}

// The road is 12 km long, and its rounded path follows the ridges that it shapes.
static void a_road_on_a_terrain(const SplinelayLayer *fence) {
    enum { POINTS = 3000, MOST_TILES = 256, TILE_SAMPLES = SPLINELAY_TERRAIN_TILE_SIDE * SPLINELAY_TERRAIN_TILE_SIDE };
    SplinelayTerrainDef def;
    INIT(terrain_def, def);
    def.columns = 6100, def.rows = 64, def.origin = (SplinelayVec3){-5000, -6400, -300};
    def.column_step.x = def.row_step.y = 200, def.read = read_ridges;
    SplinelayLevel *level;
    OK(splinelay_level_create(world, NULL, &level, &error));
    RETRY(splinelay_level_set_terrain(level, &def, &error));

    SplinelayGround ground;
    INIT(ground, ground);
    SplinelayLayer layer = *fence;
    layer.ground = &ground;
    SplinelaySpline *spline = spline_with(wavy_points(POINTS), POINTS, &layer, 1);
    SplinelayFollowGround follow;
    INIT(follow_ground, follow);
    follow.has_max_slope = 1, follow.max_slope = 4;
    SplinelayEarthworks earthworks;
    INIT(earthworks, earthworks);
    earthworks.has_width = 1, earthworks.width = 600, earthworks.reach = 500;
    SplinelayLand land;
    INIT(land, land);
    land.follow_ground = &follow, land.terrain = &earthworks;
    SplinelayShapeStep step;
    INIT(shape_step, step);
    step.kind = "round";
    RETRY(splinelay_spline_set_land(spline, &land, &error));
    RETRY(splinelay_spline_set_steps(spline, &step, 1, sizeof step, &error));
    RETRY(splinelay_spline_set_level(spline, level, &error));
    SplinelayLayout *layout = rebuild(spline);

    SplinelayTerrainWindow tiles[MOST_TILES];
    uint32_t count;
    RETRY(splinelay_level_take_dirty_tiles(level, tiles, MOST_TILES, &count, &error));
    CHECK(count > 90 && count < MOST_TILES);
    float *heights = input(MOST_TILES, sizeof(float[TILE_SAMPLES]));
    SplinelayTerrainBuffers *buffers = input(MOST_TILES, sizeof *buffers);
    for (size_t i = 0; i < count; i++) {
        INIT(terrain_buffers, buffers[i]);
        buffers[i].window = tiles[i], buffers[i].heights = heights + i * TILE_SAMPLES;
    }
    RETRY(splinelay_level_shape_terrain(level, buffers, count, sizeof *buffers, NULL, 0, NULL, &error));
    note(heights, count * sizeof(float[TILE_SAMPLES]));
    SplinelayVolumes volumes;
    RETRY(splinelay_level_earthworks(level, layout, &volumes, &error));
    NOTE(volumes);
    splinelay_layout_free(layout);
    splinelay_spline_free(spline);
    splinelay_level_free(level);
}

static void note_tessellation(SplinelayTessellation *tessellation) {
    SplinelayPatchMesh mesh;
    for (uint32_t i = 0; splinelay_tessellation_mesh(tessellation, i, &mesh, sizeof mesh, NULL) == 0; i++)
        NOTE(mesh.hash);
    splinelay_tessellation_free(tessellation);
}

// One large patch, and a row of small ones along its edge.
static void patches(const SplinelayLayer *fence) {
    (void)fence;
    enum { COUNT = 2400, SIDE = 61 };
    SplinelayPatch *all = input(COUNT, sizeof *all);
    SplinelayControlPoint *next = input(9 * COUNT + SIDE * SIDE, sizeof *next);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t side = i ? 3 : SIDE;
        const double step = i ? 1 : 40;
        INIT(patch, all[i]);
        all[i].columns = all[i].rows = side, all[i].points = next;
        all[i].column_subdivisions = all[i].row_subdivisions = 3;
        for (uint32_t column = 0; column < side; column++) {
            for (uint32_t row = 0; row < side; row++)
                next++->position = (SplinelayVec3){2.0 * i + step * column, i ? row - 2.0 : step * row, 0};
        }
    }
    SplinelayTessellation *tessellation;
    RETRY(splinelay_tessellation_create(world, all, COUNT, sizeof *all, NULL, NULL, &tessellation, &error));
    note_tessellation(tessellation);
}

typedef struct Text {
    char *bytes;
    size_t length;
} Text;

enum { TEXT_ROOM = 1 << 20 };

static void append(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text->length += (size_t)vsnprintf(text->bytes + text->length, TEXT_ROOM - text->length, format, values);
    va_end(values);
    CHECK(text->length < TEXT_ROOM);
}

// Readers must decode UTF-16, where they read UTF-8 in place.
static Text as_utf16(Text ascii) {
    const Text wide = {input(ascii.length + 1, 2), 2 * ascii.length + 2};
    wide.bytes[0] = '\xff', wide.bytes[1] = '\xfe';
    for (size_t i = 0; i < ascii.length; i++)
        wide.bytes[2 * i + 2] = ascii.bytes[i];
    return wide;
}

// A reader's complaint about its text is a result like any other, and finding its line takes memory too.
static SplinelayStatus complaint(SplinelayStatus status) {
    CHECK(status != SPLINELAY_STATUS_OK);
    if (status != SPLINELAY_STATUS_INVALID)
        return status;
    note(error.message, strlen(error.message));
    return SPLINELAY_STATUS_OK;
}

// Appends a word that is too long to copy without a check.
static void append_long_word(Text *text) {
    append(text, "%0*d", 2 * LARGE_BLOCK, 0);
}

// One large patch and many small ones are read, painted, written and tessellated.
static void maps(const SplinelayLayer *fence) {
    (void)fence;
    enum { COUNT = 2400, SIDE = 61 };
    Text text = {input(TEXT_ROOM, 1), 0};
    append(&text, "{\n");
    for (int i = 0; i < COUNT; i++) {
        const int side = i ? 3 : SIDE;
        append(&text, "{ patchDef3 { stone ( %d %d 1 1 0 0 0 ) (\n", side, side);
        for (int column = 0; column < side; column++) {
            append(&text, "(");
            for (int row = 0; row < side; row++)
                append(&text, "(%d %d %d 0 0)", column, row, i);
            append(&text, ")\n");
        }
        append(&text, ") } }\n");
    }
    append(&text, "}\n");
    const Text wide = as_utf16(text);
    SplinelayMap *map;
    RETRY(splinelay_map_read(world, wide.bytes, wide.length, NULL, &map, &error));
    CHECK(splinelay_map_patch_count(map) == COUNT);
    const float red[4] = {1, 0, 0, 1};
    RETRY(splinelay_map_paint(map, 0, 1, 1, red, &error));
    SplinelayControlPoint *points = input((size_t)SIDE * SIDE, sizeof *points);
    RETRY(splinelay_map_points(map, 0, points, SIDE * SIDE, &error));
    note(points, sizeof *points * SIDE * SIDE);
    Text written = {input(TEXT_ROOM, 2), 0};
    RETRY(splinelay_map_write(map, written.bytes, (size_t)TEXT_ROOM * 2, &written.length, &error));
    CHECK(written.length > wide.length);
    note(written.bytes, written.length);
    SplinelayTessellation *tessellation;
    RETRY(splinelay_map_tessellate(map, NULL, NULL, &tessellation, &error));
    note_tessellation(tessellation);
    splinelay_map_free(map);

    RETRY(complaint(splinelay_map_read(world, wide.bytes, wide.length - 4, NULL, &map, &error)));
    append(&text, "// This is not UTF-8: \xff\n{ { patchDef");
    append_long_word(&text);
    RETRY(complaint(splinelay_map_read(world, text.bytes, text.length, NULL, &map, &error)));
}

// One long spline and many short ones.
static void clipboards(const SplinelayLayer *fence) {
    (void)fence;
    enum { COUNT = 2400, POINTS = 9000 };
    Text text = {input(TEXT_ROOM, 1), 0};
    for (int i = 0; i < COUNT; i++) {
        append(&text, "Begin Object Name=Path%d\nSplineCurves=(Position=(Points=(()", i);
        for (int k = 1; k < (i ? 2 : POINTS); k++)
            append(&text, ",(OutVal=(X=%d))", 100 * k + i);
        append(&text, ")))\nEnd Object\n");
    }
    const Text wide = as_utf16(text);
    SplinelayClipboard *clipboard;
    RETRY(splinelay_clipboard_read(world, wide.bytes, wide.length, &clipboard, &error));
    CHECK(splinelay_clipboard_shape_count(clipboard) == COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        SplinelayShape *shape;
        RETRY(splinelay_clipboard_shape(clipboard, i, &shape, &error));
        note_shape(shape);
    }
    splinelay_clipboard_free(clipboard);

    text.length = 0;
    append(&text, "Begin Object Name=\xff\nSplineCurves=(Position=(Points=((InterpMode=");
    append_long_word(&text);
    append(&text, "))))\nEnd Object\n");
    RETRY(complaint(splinelay_clipboard_read(world, text.bytes, text.length, &clipboard, &error)));
}

typedef void (*Part)(const SplinelayLayer *fence);

// Returns a hash of the part's results.
static uint64_t run(Part part, uint32_t thread_count, int refuses) {
    SplinelayWorldDef def;
    INIT(world_def, def);
    def.thread_count = thread_count;
    Fence fence = fence_create(&def);
    world = fence.world, digest = 1, is_refusing = refuses;
    part(&fence.layer);
    fence_free(&fence);
    while (input_count)
        free(inputs[--input_count]);
    return digest;
}

void test_refusals(void) {
    const Part parts[] = {many_points_and_groups,
                          long_spans_and_many_layers,
                          many_chunks,
                          zones_channels_and_overrides,
                          chords_links_and_actors_on_the_ground,
                          a_wide_loft,
                          a_road_in_a_level,
                          a_road_on_a_terrain,
                          a_crossroads,
                          a_wood_and_an_orchard,
                          a_large_mesh,
                          billboards,
                          shapes,
                          patches,
                          maps,
                          clipboards};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        // The first threads leave a few bytes of bookkeeping for the life of the process.
        const uint64_t wanted = run(parts[i], 3, 0);
        const size_t held = live_bytes();
        for (uint32_t thread_count = 1; thread_count <= 3; thread_count += 2) {
            const size_t before = refusal_count;
            CHECK(run(parts[i], thread_count, 1) == wanted);
            CHECK(live_bytes() == held && refusal_count >= before + 10);
        }
    }
    printf("%zu blocks refused in turn\n", refusal_count);
}
