// Rebuilding a whole level with one call.
#include <string.h>

#include "fixture.h"

enum { STREETS = 12 };

typedef struct Town {
    Fence fence;
    SplinelayLevel *level;
    SplinelaySpline *streets[STREETS];
} Town;

// Streets of 10 m cross in pairs, 50 m apart.
static void move_street(Town *town, uint32_t index, double shift) {
    const uint32_t pair = index / 2;
    const double x = 5000.0 * pair + shift;
    town->fence.points[0].position = index % 2 ? (SplinelayVec3){x, -500, 0} : (SplinelayVec3){x - 500, 0, 0};
    town->fence.points[1].position = index % 2 ? (SplinelayVec3){x, 500, 0} : (SplinelayVec3){x + 500, 0, 0};
    OK(splinelay_spline_set_points(town->streets[index], town->fence.points, 2, sizeof(SplinelayPoint), &error));
}

// Each odd street opens a gap in its partner. The user handles count from 100.
static Town town_create(uint32_t threads) {
    SplinelayWorldDef world;
    INIT(world_def, world);
    world.thread_count = threads;
    Town town = {fence_create(&world), NULL, {NULL}};
    OK(splinelay_level_create(town.fence.world, NULL, &town.level, &error));
    for (uint32_t i = 0; i < STREETS; ++i) {
        SplinelaySplineSettings settings;
        INIT(spline_settings, settings);
        settings.priority = (int32_t)i % 2;
        SplinelayClearing clearing;
        INIT(clearing, clearing);
        clearing.generated_width = 300;
        OK(splinelay_spline_create(town.fence.world, &town.streets[i], &error));
        OK(splinelay_spline_set_user_handle(town.streets[i], 100 + i, &error));
        OK(splinelay_spline_set_settings(town.streets[i], &settings, &error));
        OK(splinelay_spline_set_clearing(town.streets[i], &clearing, &error));
        OK(splinelay_spline_set_layers(town.streets[i], &town.fence.layer, 1, sizeof town.fence.layer, &error));
        OK(splinelay_spline_set_level(town.streets[i], town.level, &error));
        move_street(&town, i, 0);
    }
    return town;
}

static void town_free(Town *town) {
    splinelay_level_free(town->level);
    for (uint32_t i = 0; i < STREETS; ++i)
        splinelay_spline_free(town->streets[i]);
    fence_free(&town->fence);
}

// Rebuilds the level, and gives a bit for each street that changed. It adds their pieces to `hash`.
static uint32_t rebuild(Town *town, uint64_t *hash) {
    SplinelayLevelChanges *changes;
    OK(splinelay_level_rebuild(town->level, NULL, &changes, &error));
    uint32_t changed = 0;
    for (uint32_t i = 0; i < splinelay_level_changes_count(changes); ++i) {
        SplinelayLevelChange change;
        SplinelayLayout *latest;
        OK(splinelay_level_changes_get(changes, i, &change, sizeof change, &error));
        OK(splinelay_spline_layout(change.spline, &latest, &error));
        CHECK(!change.error && change.layout == latest && change.spline == town->streets[change.user_handle - 100]);
        changed |= 1U << (change.user_handle - 100);
        *hash = *hash * 31 + layout_hash(latest);
        splinelay_layout_free(latest);
    }
    splinelay_level_changes_free(changes);
    return changed;
}

static uint64_t a_level_lists_what_changed(uint32_t threads) {
    Town town = town_create(threads);
    uint64_t hash = 0;
    CHECK(rebuild(&town, &hash) == (1U << STREETS) - 1);
    CHECK(rebuild(&town, &hash) == 0);

    move_street(&town, 5, 120);
    SplinelayHandle due[2] = {0, 0};
    uint32_t count;
    OK(splinelay_level_due_splines(town.level, due, 2, &count, &error));
    CHECK(count == 1 && due[0] == 105 && due[1] == 0);
    CHECK(rebuild(&town, &hash) == (1U << 4 | 1U << 5));

    splinelay_spline_free(town.streets[1]);
    town.streets[1] = NULL;
    OK(splinelay_level_due_splines(town.level, NULL, 0, &count, &error));
    CHECK(count == 1 && rebuild(&town, &hash) == 1U << 0);
    town_free(&town);
    return hash;
}

static uint32_t always(void *user) {
    (void)user;
    return 1;
}

static void a_cancelled_level_loses_nothing(void) {
    Town town = town_create(1);
    const SplinelayCancel cancel = {always, NULL};
    SplinelayLevelChanges *changes;
    SplinelayLevelChange change;
    INVALID(splinelay_level_rebuild(NULL, NULL, &changes, &error), "level");
    INVALID(splinelay_level_rebuild(town.level, NULL, NULL, &error), "changes");
    OK(splinelay_level_rebuild(town.level, &cancel, &changes, &error));
    OK(splinelay_level_changes_get(changes, 0, &change, sizeof change, &error));
    CHECK(!change.layout && change.error->status == SPLINELAY_STATUS_CANCELLED && strlen(change.error->message) > 0);
    INVALID(splinelay_level_changes_get(changes, 1, &change, sizeof change, &error), "change_index");
    splinelay_level_changes_free(changes);

    uint64_t hash = 0;
    CHECK(rebuild(&town, &hash) == (1U << STREETS) - 1);
    town_free(&town);
}

void test_levels(void) {
    a_level_lists_what_changed(1);
    a_cancelled_level_loses_nothing();
}

void test_levels_on_threads(void) {
    CHECK(a_level_lists_what_changed(1) == a_level_lists_what_changed(3));
}
