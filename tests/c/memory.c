// Budgets, a failing allocator, and what a rebuild allocates.
#include <string.h>

#include "fixture.h"

static void rebuild_and_read(Fence *fence) {
    SplinelayLayout *layout;
    OK(splinelay_spline_rebuild(fence->spline, NULL, &layout, &error));
    CHECK(splinelay_layout_group_count(layout) > 0 && splinelay_layout_change_count(layout) > 0);
    splinelay_layout_free(layout);
}

// Moves a long path up and down, and counts what the last few rebuilds allocate.
static size_t steady_allocations(Fence *fence, int has_corner) {
    size_t warm = 0;
    for (int round = 0; round < 12; round++) {
        warm = round == 8 ? allocation_count() : warm;
        fence_set_long_path(fence, 150, round % 2 * 50.0);
        // The first span also swings, which moves even the pieces that stand on the ground.
        SplinelayPoint first[2] = {fence->points[0], fence->points[0]};
        first[0].id = 1000, first[0].position = (SplinelayVec3){-5000, -5000 + round % 2 * 50.0, 0};
        first[1].id = 1001, first[1].position = (SplinelayVec3){-5000, 0, 0};
        first[0].type = first[1].type = has_corner ? SPLINELAY_POINT_TYPE_LINEAR : SPLINELAY_POINT_TYPE_SMOOTH;
        OK(splinelay_spline_edit_points(fence->spline, 0, 0, first, 2, sizeof first[0], &error));
        rebuild_and_read(fence);
    }
    return allocation_count() - warm;
}

static void steady_rebuilds_allocate_nothing(SplinelayRestart restart) {
    Fence fence = fence_create(NULL);
    const SplinelayHandle red = 3;
    SplinelayLayer layers[3] = {fence.layer, fence.layer, fence.layer};
    layers[0].restart = layers[1].restart = restart;
    layers[0].materials = &red, layers[0].material_count = 1, layers[0].every = 3;
    layers[1].mode = SPLINELAY_LAYER_MODE_CURVE, layers[1].spacing = 2000;
    layers[2].spacing = -100; // Its warning must not allocate either.
    OK(splinelay_spline_set_layers(fence.spline, layers, 3, sizeof layers[0], &error));

    CHECK(steady_allocations(&fence, 0) == 0);
    fence_free(&fence);
}

static void steady_rebuilds_with_transported_frames_allocate_nothing(void) {
    Fence fence = fence_create(NULL);
    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.orientation = SPLINELAY_ORIENTATION_TRANSPORT;
    OK(splinelay_spline_set_settings(fence.spline, &settings, &error));
    fence_set_long_path(&fence, 20, 0);
    // Moving the first point turns the frames of every later span, which is then copied and not fitted.
    size_t warm = 0;
    for (int round = 0; round < 40; round++) {
        warm = round == 36 ? allocation_count() : warm;
        fence.points[0].id = 1, fence.points[0].position.z = round % 2 * 500.0;
        OK(splinelay_spline_edit_points(fence.spline, 0, 1, fence.points, 1, sizeof fence.points[0], &error));
        rebuild_and_read(&fence);
    }
    CHECK(allocation_count() == warm);
    fence_free(&fence);
}

enum { PLAIN, WITH_A_CORNER, ON_THE_GROUND };

static void steady_rebuilds_of_a_loft_allocate_nothing(int kind) {
    Fence fence = fence_create(NULL);
    SplinelayLevel *level = hilly_level(fence.world);
    SplinelayProfilePoint profile[3];
    for (int i = 0; i < 3; i++) {
        INIT(profile_point, profile[i]);
        profile[i].position.side = 300 * (i - 1);
    }
    SplinelayProfileGroup verge;
    INIT(profile_group, verge);
    verge.name = profile[2].group = "verge";
    SplinelayLoftGround ground;
    INIT(loft_ground, ground);
    SplinelayLoft loft;
    INIT(loft, loft);
    loft.profile = profile, loft.profile_count = 3, loft.profile_stride = sizeof profile[0];
    loft.groups = &verge, loft.group_count = 1, loft.group_stride = sizeof verge;
    if (kind == ON_THE_GROUND)
        verge.seat = SPLINELAY_SEAT_GROUND, ground.follow_hills = ground.follow_hollows = 1, loft.ground = &ground;
    OK(splinelay_spline_set_level(fence.spline, level, &error));
    OK(splinelay_spline_set_lofts(fence.spline, &loft, 1, sizeof loft, &error));
    CHECK(steady_allocations(&fence, kind == WITH_A_CORNER) == 0);
    splinelay_level_free(level);
    fence_free(&fence);
}

static void steady_rebuilds_of_pieces_on_the_ground_allocate_nothing(SplinelayLayerMode mode) {
    Fence fence = fence_create(NULL);
    SplinelayLevel *level = hilly_level(fence.world);
    SplinelayGround ground;
    INIT(ground, ground);
    ground.tilt = SPLINELAY_TILT_NORMAL;
    fence.layer.mode = mode, fence.layer.ground = &ground, fence.layer.spacing = 400;
    OK(splinelay_spline_set_level(fence.spline, level, &error));
    OK(splinelay_spline_set_layers(fence.spline, &fence.layer, 1, sizeof fence.layer, &error));
    CHECK(steady_allocations(&fence, 0) == 0);
    splinelay_level_free(level);
    fence_free(&fence);
}

static void a_snapshot_takes_at_most_80_bytes_an_instance(void) {
    const size_t before = live_bytes();
    Fence fence = fence_create(NULL);
    fence_set_long_path(&fence, 300, 0);
    SplinelayLayout *layout;
    SplinelayGroup group;
    OK(splinelay_spline_rebuild(fence.spline, NULL, &layout, &error));
    OK(splinelay_layout_group(layout, 0, &group, sizeof group, &error));
    fence_free(&fence);
    CHECK(live_bytes() - before <= 80 * (size_t)group.piece_count);
    splinelay_layout_free(layout);
}

static void short_splines_hold_at_most_twice_their_results(void) {
    enum { COUNT = 50 };
    Fence fence = fence_create(NULL);
    SplinelayLayer layers[2] = {fence.layer, fence.layer};
    layers[1].mode = SPLINELAY_LAYER_MODE_CURVE;
    SplinelayPoint points[4];
    for (int i = 0; i < 4; i++) {
        INIT(point, points[i]);
        points[i].position = (SplinelayVec3){2200.0 * i, 900.0 * (i % 2), 0};
    }
    SplinelaySpline *splines[COUNT];
    size_t before = 0, results = 0;
    for (int i = 0; i < COUNT; i++) {
        SplinelayLayout *layout;
        SplinelayGroup group;
        OK(splinelay_spline_create(fence.world, &splines[i], &error));
        OK(splinelay_spline_set_layers(splines[i], layers, 2, sizeof layers[0], &error));
        OK(splinelay_spline_set_points(splines[i], points, 4, sizeof points[0], &error));
        OK(splinelay_spline_rebuild(splines[i], NULL, &layout, &error));
        OK(splinelay_layout_group(layout, 0, &group, sizeof group, &error));
        splinelay_layout_free(layout);
        // The first one also makes the world's working memory.
        before = i == 0 ? live_bytes() : before;
        results += i == 0 ? 0 : group.piece_count * (sizeof(SplinelayInstance) + sizeof(SplinelaySegment));
    }
    CHECK(live_bytes() - before <= 2 * results);
    for (int i = 0; i < COUNT; i++)
        splinelay_spline_free(splines[i]);
    fence_free(&fence);
}

static int is_over_50000(size_t size) {
    return size > 50000;
}

static void a_refused_rebuild_keeps_the_last_layout_and_the_edit(void) {
    SplinelayWorldDef def;
    INIT(world_def, def);
    def.memory_budget = 1 << 20;
    Fence fence = fence_create(&def);
    SplinelayLayout *layout = NULL;
    const size_t before = live_bytes();
    fence.layer.spacing = -99.98;
    OK(splinelay_spline_set_layers(fence.spline, &fence.layer, 1, sizeof fence.layer, &error));
    CHECK(refused(splinelay_spline_rebuild(fence.spline, NULL, &layout, &error), SPLINELAY_STATUS_OVER_BUDGET,
                  "memory_budget"));
    CHECK(!layout && strstr(error.message, "MiB") && live_bytes() < before + 20000);

    fence.layer.spacing = -99.5;
    OK(splinelay_spline_set_layers(fence.spline, &fence.layer, 1, sizeof fence.layer, &error));
    refuse_allocations(is_over_50000);
    CHECK(splinelay_spline_rebuild(fence.spline, NULL, NULL, &error) == SPLINELAY_STATUS_OUT_OF_MEMORY);
    refuse_allocations(NULL);

    for (int is_rebuilt = 0; is_rebuilt < 2; is_rebuilt++) {
        SplinelayGroup group;
        OK(splinelay_spline_layout(fence.spline, &layout, &error));
        OK(splinelay_layout_group(layout, 0, &group, sizeof group, &error));
        CHECK(group.piece_count == (is_rebuilt ? 2001 : 11));
        splinelay_layout_free(layout);
        OK(splinelay_spline_rebuild(fence.spline, NULL, NULL, &error));
    }
    fence_free(&fence);
}

void test_memory(void) {
    a_snapshot_takes_at_most_80_bytes_an_instance();
    short_splines_hold_at_most_twice_their_results();
    a_refused_rebuild_keeps_the_last_layout_and_the_edit();
    steady_rebuilds_allocate_nothing(SPLINELAY_RESTART_NEVER);
    steady_rebuilds_allocate_nothing(SPLINELAY_RESTART_POINT);
    steady_rebuilds_with_transported_frames_allocate_nothing();
    steady_rebuilds_of_a_loft_allocate_nothing(PLAIN);
    steady_rebuilds_of_a_loft_allocate_nothing(WITH_A_CORNER);
    steady_rebuilds_of_a_loft_allocate_nothing(ON_THE_GROUND);
    steady_rebuilds_of_pieces_on_the_ground_allocate_nothing(SPLINELAY_LAYER_MODE_LINE);
    steady_rebuilds_of_pieces_on_the_ground_allocate_nothing(SPLINELAY_LAYER_MODE_CURVE);
}
