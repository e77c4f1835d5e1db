// Zones, channels, overrides, links, fits, the ground and clearing reach the core, in the host's axes and units.
#include <math.h>
#include <string.h>

#include "fixture.h"

static int is_about(double found, double wanted) {
    return fabs(found - wanted) < 1e-3;
}

static SplinelayRun run_of(const SplinelayLayout *layout, uint32_t group, uint32_t index) {
    SplinelayRun run;
    OK(splinelay_layout_run(layout, group, index, &run, sizeof run, &error));
    return run;
}

static SplinelayVec3 position_of(const SplinelayRun *run, uint32_t index) {
    const float *at = run->instances[index].position;
    return (SplinelayVec3){run->origin.x + at[0], run->origin.y + at[1], run->origin.z + at[2]};
}

static int warns_of(const SplinelayLayout *layout, const char *code, SplinelaySource source) {
    SplinelayWarning warning;
    return splinelay_layout_warning_count(layout) == 1 &&
           splinelay_layout_warning(layout, 0, &warning, sizeof warning, &error) == SPLINELAY_STATUS_OK &&
           strcmp(warning.code, code) == 0 && warning.source == source;
}

static void a_gate_with_posts_and_an_override(void) {
    Fence fence = fence_create(NULL);
    SplinelayRange range;
    INIT(range, range);
    range.begin.value = 330, range.length = 250;
    SplinelayZone gate;
    INIT(zone, gate);
    gate.name = "gate", gate.ranges = &range, gate.range_count = 1, gate.range_stride = sizeof range;
    OK(splinelay_spline_set_zones(fence.spline, &gate, 1, sizeof gate, &error));
    SplinelayZoneFilter filter;
    INIT(zone_filter, filter);
    filter.except = &gate.name, filter.except_count = 1;
    SplinelayPiece post;
    INIT(piece, post);
    post.mesh = fence.mesh, post.role = SPLINELAY_ROLE_LAST, post.offset.z = 7;
    fence.layer.zones = &filter, fence.layer.fit = SPLINELAY_FIT_STRETCH;
    fence.layer.pieces = &post, fence.layer.piece_count = 1, fence.layer.piece_stride = sizeof post;

    SplinelayLayout *layout = fence_rebuild(&fence);
    const SplinelayRun before = run_of(layout, 0, 0), end = run_of(layout, 0, 1), after = run_of(layout, 0, 2);
    CHECK(before.count == 3 && is_about(before.instances[0].scale[0], 1.1) && after.count == 4);
    CHECK(end.role == SPLINELAY_ROLE_LAST && is_about(position_of(&end, 0).x, 330) && position_of(&end, 0).z == 7);
    SplinelayZonePart stretch;
    double distance;
    OK(splinelay_layout_zone_part(layout, 0, &stretch, sizeof stretch, &error));
    OK(splinelay_layout_station_distance(layout, &range.begin, &distance, &error));
    CHECK(splinelay_layout_zone_part_count(layout) == 1 && stretch.from == distance && stretch.to == 580);

    SplinelayOverride overrides[2];
    INIT(override, overrides[0]), INIT(override, overrides[1]);
    overrides[0].key = (SplinelayPieceKey){1, after.section, SPLINELAY_ROLE_ORDINARY, 2, 0, 0};
    overrides[0].offset.y = 40, overrides[1].key.source_id = 8;
    splinelay_layout_free(layout);
    OK(splinelay_spline_set_overrides(fence.spline, overrides, 2, sizeof overrides[0], &error));
    layout = fence_rebuild(&fence);
    const SplinelayRun nudged = run_of(layout, 0, 2);
    CHECK(splinelay_layout_change_count(layout) == 1 && is_about(position_of(&nudged, 2).y, 40));
    CHECK(warns_of(layout, "orphaned_override", SPLINELAY_SOURCE_OVERRIDE));
    splinelay_layout_free(layout);

    post.tag = 0xd800;
    INVALID(splinelay_spline_set_layers(fence.spline, &fence.layer, 1, sizeof fence.layer, &error),
            "layers[0].pieces[0].tag");
    post.tag = 0, fence.layer.sequence = "é";
    INVALID(splinelay_spline_set_layers(fence.spline, &fence.layer, 1, sizeof fence.layer, &error),
            "layers[0].sequence");
    gate.name = NULL;
    INVALID(splinelay_spline_set_zones(fence.spline, &gate, 1, sizeof gate, &error), "zones[0].name");
    fence_free(&fence);
}

static void a_channel_and_a_wire(void) {
    Fence fence = fence_create(NULL);
    SplinelayChannelKey keys[2] = {{{SPLINELAY_STATION_KIND_DISTANCE, 0, 0, 0, {0, 0, 0}}, 10},
                                   {{SPLINELAY_STATION_KIND_FROM_END, 0, 0, 0, {0, 0, 0}}, 30}};
    SplinelayChannel height;
    INIT(channel, height);
    height.name = "height", height.keys = keys, height.key_count = 2;
    OK(splinelay_spline_set_channels(fence.spline, &height, 1, sizeof height, &error));
    SplinelayDrive drive;
    INIT(drive, drive);
    drive.channel = "height", drive.target = SPLINELAY_DRIVE_TARGET_OFFSET_Z, drive.factor = 2, drive.plus = 1;
    SplinelayCustomValue values[2];
    INIT(custom_value, values[0]), INIT(custom_value, values[1]);
    values[0].constant = 3, values[1].kind = SPLINELAY_CUSTOM_KIND_CHANNEL, values[1].channel = "height";
    SplinelayLink link;
    INIT(link, link);
    link.between = "masts", link.socket.y = 50, link.sag = 25;

    SplinelayLayer layers[2] = {fence.layer, fence.layer};
    layers[0].name = "masts", layers[0].step = 500, layers[0].vertical_align = 1;
    layers[0].drives = &drive, layers[0].drive_count = 1, layers[0].drive_stride = sizeof drive;
    layers[0].custom_data = values, layers[0].custom_data_count = 2, layers[0].custom_data_stride = sizeof values[0];
    layers[1].mode = SPLINELAY_LAYER_MODE_CURVE, layers[1].link = &link;
    SplinelayLayout *layout;
    OK(splinelay_spline_set_layers(fence.spline, layers, 2, sizeof layers[0], &error));
    OK(splinelay_spline_rebuild(fence.spline, NULL, &layout, &error));

    const SplinelayRun masts = run_of(layout, 0, 0), wires = run_of(layout, 1, 0);
    CHECK(masts.count == 3 && masts.custom_data[2] == 3 && masts.custom_data[3] == 20 && !wires.custom_data);
    const SplinelaySegment *wire = &wires.segments[0];
    CHECK(wires.count == 2 && is_about(wire->end.position.z, 41) && is_about(wire->end.position.y, 50));
    CHECK(is_about(wire->end.tangent[2] - wire->start.tangent[2], 8 * 25));
    splinelay_layout_free(layout);
    fence_free(&fence);
}

typedef struct Hill {
    double height;
    uint32_t calls, releases;
} Hill;

// In metres with Y up. Past 500 m it answers nonsense, which counts as a miss.
static void trace(void *user, SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay *rays,
                  SplinelayGroundHit *hits, uint32_t count) {
    Hill *hill = user;
    CHECK(on == (SPLINELAY_GROUND_ON_TERRAIN | SPLINELAY_GROUND_ON_PROPS) && mask == 6 &&
          is_about(rays[0].length, 110));
    hill->calls++;
    for (uint32_t i = 0; i < count; i++) {
        const double distance = rays[i].origin.x > 500 ? NAN : rays[i].origin.y - hill->height;
        hits[i] = (SplinelayGroundHit){SPLINELAY_TRACE_RESULT_HIT, 0, distance, {0, 0, 0}};
    }
}

static void release(void *user) {
    ((Hill *)user)->releases++;
}

static void a_level_with_ground_and_a_side_road(void) {
    SplinelayWorldDef world;
    INIT(world_def, world);
    world.right = SPLINELAY_AXIS_Z, world.up = SPLINELAY_AXIS_Y, world.centimetres_per_unit = 100;
    Fence avenue = fence_create(&world), road = fence_create(&world), stranger = fence_create(NULL);
    Hill hill = {-3, 0, 0};
    SplinelayLevelDef def;
    INIT(level_def, def);
    def.trace = trace, def.release = release, def.user = &hill;
    SplinelayLevel *level;
    OK(splinelay_level_create(avenue.world, &def, &level, &error));
    OK(splinelay_spline_set_level(avenue.spline, level, &error));
    OK(splinelay_spline_set_level(road.spline, level, &error));
    INVALID(splinelay_spline_set_level(stranger.spline, level, &error), "level");

    SplinelayGround ground;
    INIT(ground, ground);
    ground.on |= SPLINELAY_GROUND_ON_PROPS, ground.mask = 6;
    avenue.layer.ground = &ground;
    SplinelayLayout *layout = fence_rebuild(&avenue);
    SplinelayRun near_run = run_of(layout, 0, 0), far_run = run_of(layout, 0, 4);
    CHECK(hill.calls == 1 && is_about(position_of(&near_run, 0).y, -3) && position_of(&far_run, 0).y == 0);
    splinelay_layout_free(layout);
    hill.height = 2;
    CHECK(!splinelay_spline_is_stale(avenue.spline));
    OK(splinelay_level_ground_changed(level, NULL, &error));
    CHECK(splinelay_spline_is_stale(avenue.spline));
    splinelay_layout_free(fence_rebuild(&avenue));

    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.priority = 1;
    SplinelayClearing clearing;
    INIT(clearing, clearing);
    clearing.width = 1000, clearing.generated_width = 2000;
    road.points[0].position = (SplinelayVec3){140, 0, -50}, road.points[1].position = (SplinelayVec3){140, 0, 50};
    const uint64_t revision = splinelay_level_revision(level);
    OK(splinelay_spline_set_settings(road.spline, &settings, &error));
    OK(splinelay_spline_set_clearing(road.spline, &clearing, &error));
    splinelay_layout_free(fence_rebuild(&road));
    CHECK(splinelay_spline_is_stale(avenue.spline) && splinelay_level_revision(level) > revision);
    layout = fence_rebuild(&avenue);
    near_run = run_of(layout, 0, 0), far_run = run_of(layout, 0, 1);
    // The second piece would reach into the road.
    CHECK(near_run.count == 1 && is_about(position_of(&near_run, 0).y, 2) && is_about(far_run.distance, 200));
    splinelay_layout_free(layout);

    const SplinelayVec3 scatter[3] = {{144, 1, 20}, {146, 1, 20}, {140, 6, 20}};
    uint8_t cleared[3];
    OK(splinelay_level_cleared(level, scatter, 3, sizeof scatter[0], cleared, &error));
    CHECK(cleared[0] == 1 && cleared[1] == 0 && cleared[2] == 0);
    INVALID(splinelay_level_cleared(level, scatter, 3, sizeof scatter[0], NULL, &error), "cleared");

    splinelay_level_free(level);
    fence_free(&road);
    CHECK(splinelay_spline_is_stale(avenue.spline) && hill.releases == 0);
    fence_free(&avenue);
    fence_free(&stranger);
    CHECK(hill.releases == 1);
}

void test_authoring(void) {
    a_gate_with_posts_and_an_override();
    a_channel_and_a_wire();
    a_level_with_ground_and_a_side_road();
}
