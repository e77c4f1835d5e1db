// Budgets, a failing allocator, and what a rebuild allocates.
#include <string.h>

#include "fixture.h"

static void rebuild_and_read(Fence *fence) {
    SplinelayLayout *layout;
    OK(splinelay_spline_rebuild(fence->spline, NULL, &layout, &error));
    CHECK(splinelay_layout_group_count(layout) > 0 && splinelay_layout_change_count(layout) > 0);
    splinelay_layout_free(layout);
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

    size_t warm = 0;
    for (int round = 0; round < 12; round++) {
        warm = round == 8 ? allocation_count() : warm;
        fence_set_long_path(&fence, 150, round % 2 * 50.0);
        rebuild_and_read(&fence);
    }
    CHECK(allocation_count() == warm);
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
    a_refused_rebuild_keeps_the_last_layout_and_the_edit();
    steady_rebuilds_allocate_nothing(SPLINELAY_RESTART_NEVER);
    steady_rebuilds_allocate_nothing(SPLINELAY_RESTART_POINT);
}
