// The host's threads and ours, cancelling, the floating-point mode, and readers during rebuilds.
#include <fenv.h>
#include <pthread.h>
#include <sched.h>

#include "fixture.h"

typedef struct Half {
    uint32_t first, count;
    SplinelayJob job;
    void *context;
} Half;

// Every other job, from the last, on a thread that rounds upward.
static void *run_half(void *argument) {
    const Half *half = argument;
    fesetround(FE_UPWARD);
    for (uint32_t i = half->count; i-- > 0;)
        if (i % 2 == half->first)
            half->job(half->context, i);
    CHECK(fegetround() == FE_UPWARD);
    return NULL;
}

static void two_threads(void *calls, uint32_t count, SplinelayJob job, void *context) {
    Half halves[2] = {{0, count, job, context}, {1, count, job, context}};
    pthread_t threads[2];
    ++*(int *)calls;
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, run_half, &halves[i]);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}

static uint64_t hash_in(const SplinelayWorldDef *def) {
    Fence fence = fence_create(def);
    SplinelayLayout *layout;
    fence_set_long_path(&fence, 500, 0);
    OK(splinelay_spline_rebuild(fence.spline, NULL, &layout, &error));
    const uint64_t hash = layout_hash(layout);
    splinelay_layout_free(layout);
    fence_free(&fence);
    return hash;
}

static void every_way_of_running_gives_the_same_bits(void) {
    const uint64_t wanted = hash_in(NULL);
    SplinelayWorldDef def;
    INIT(world_def, def);
    def.thread_count = 3, def.simd = SPLINELAY_SIMD_BASELINE;
    CHECK(hash_in(&def) == wanted);

    int calls = 0;
    def.parallel_for = two_threads, def.parallel_for_user = &calls, def.simd = SPLINELAY_SIMD_SCALAR;
    fesetround(FE_TOWARDZERO);
    CHECK(hash_in(&def) == wanted && calls == 2 && fegetround() == FE_TOWARDZERO);
    fesetround(FE_TONEAREST);
}

// No lock is held here, so the spline answers: it is busy, and its last layout can be read.
static uint32_t call_back_in_and_cancel(void *spline) {
    SplinelayLayout *layout;
    CHECK(splinelay_spline_rebuild(spline, NULL, NULL, NULL) == SPLINELAY_STATUS_BUSY);
    OK(splinelay_spline_layout(spline, &layout, NULL));
    CHECK(splinelay_layout_length(layout) == 1000);
    splinelay_layout_free(layout);
    return 1;
}

static void a_cancelled_rebuild_can_be_taken_up_again(void) {
    Fence fence = fence_create(NULL);
    const SplinelayCancel cancel = {call_back_in_and_cancel, fence.spline};
    SplinelayLayout *layout;
    fence_set_long_path(&fence, 500, 0);
    CHECK(splinelay_spline_rebuild(fence.spline, &cancel, &layout, &error) == SPLINELAY_STATUS_CANCELLED);
    OK(splinelay_spline_rebuild(fence.spline, NULL, &layout, &error));
    CHECK(layout_hash(layout) == hash_in(NULL) && splinelay_layout_revision(layout) == 2);
    splinelay_layout_free(layout);
    fence_free(&fence);
}

enum { REBUILDS = 24 };

// A layout reads the same twice, however many rebuilds pass in between.
static void *read_until_the_last_rebuild(void *spline) {
    for (uint64_t revision = 0; revision <= REBUILDS;) {
        SplinelayLayout *layout;
        if (splinelay_spline_layout(spline, &layout, NULL) != SPLINELAY_STATUS_OK)
            return spline;
        const uint64_t first = layout_hash(layout);
        sched_yield();
        const uint64_t second = layout_hash(layout);
        revision = splinelay_layout_revision(layout);
        splinelay_layout_free(layout);
        if (first != second)
            return spline;
    }
    return NULL;
}

static void readers_are_undisturbed_by_rebuilds(void) {
    SplinelayWorldDef def;
    INIT(world_def, def);
    def.thread_count = 2;
    Fence fence = fence_create(&def);
    pthread_t readers[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&readers[i], NULL, read_until_the_last_rebuild, fence.spline);
    for (int round = 0; round < REBUILDS; round++) {
        fence_set_long_path(&fence, 340, round % 2 * 50.0);
        OK(splinelay_spline_rebuild(fence.spline, NULL, NULL, &error));
    }
    for (int i = 0; i < 2; i++) {
        void *failure;
        pthread_join(readers[i], &failure);
        CHECK(!failure);
    }
    fence_free(&fence);
}

void test_threads(void) {
    every_way_of_running_gives_the_same_bits();
    a_cancelled_rebuild_can_be_taken_up_again();
    readers_are_undisturbed_by_rebuilds();
}
