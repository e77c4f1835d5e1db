// Settings reach the core, and results come back whole.
#include <math.h>
#include <string.h>

#include "fixture.h"

static int near(double found, double wanted) {
    return fabs(found - wanted) < 1e-3;
}

static void materials_and_pass_through(Fence *fence) {
    SplinelayRange ranges[3];
    for (int i = 0; i < 3; i++)
        INIT(range, ranges[i]);
    ranges[1].begin = (SplinelayStation){SPLINELAY_STATION_KIND_PERCENT, 0, 50, 0, {0, 0, 0}};
    ranges[1].end_kind = SPLINELAY_RANGE_END_PERCENT, ranges[1].length = 20;
    ranges[2].begin = (SplinelayStation){SPLINELAY_STATION_KIND_NEAR, 0, 0, 0, {800, 40, 0}};
    ranges[2].end_kind = SPLINELAY_RANGE_END_TO, ranges[2].to.kind = SPLINELAY_STATION_KIND_FROM_END;
    const SplinelayHandle mud[1] = {5};
    SplinelayMaterialRange by_range;
    INIT(material_range, by_range);
    by_range.materials = mud, by_range.material_count = 1;
    by_range.ranges = &ranges[1], by_range.range_count = 1, by_range.range_stride = sizeof ranges[0];
    SplinelaySlotMaterial by_slot[2];
    INIT(slot_material, by_slot[0]), INIT(slot_material, by_slot[1]);
    by_slot[0].slot = "paint", by_slot[0].material = 6, by_slot[1].slot = "gold";
    by_slot[0].ranges = &ranges[2], by_slot[0].range_count = 1, by_slot[0].range_stride = sizeof ranges[0];

    SplinelayLayer *layer = &fence->layer, plain = fence->layer;
    layer->hidden = ranges, layer->hidden_count = 1, layer->hidden_stride = sizeof ranges[0];
    layer->material_ranges = &by_range, layer->material_range_count = 1, layer->material_range_stride = sizeof by_range;
    layer->slot_materials = by_slot, layer->slot_material_count = 2, layer->slot_material_stride = sizeof by_slot[0];
    layer->id = 12, layer->name = "clôture", layer->user_handle = 34, layer->cull_distance = 5000;
    layer->collision = SPLINELAY_COLLISION_NONE, layer->cast_shadows = 0;
    SplinelayLayout *layout = fence_rebuild(fence);
    *layer = plain;

    const SplinelayHandle wanted[3][3] = {{1, 2, 5}, {5, 2, 2}, {1, 6, 3}};
    CHECK(splinelay_layout_group_count(layout) == 3);
    for (uint32_t i = 0; i < 3; i++) {
        SplinelayGroup group;
        OK(splinelay_layout_group(layout, i, &group, sizeof group, &error));
        CHECK(group.materials[0] == wanted[i][0] && group.materials[1] == wanted[i][1]);
        CHECK(group.piece_count == wanted[i][2] && group.material_count == 2 && group.mesh == fence->mesh);
        CHECK(group.source_id == 12 && group.asset == 77 && group.user_handle == 34 && group.cull_distance == 5000);
        CHECK(group.response == SPLINELAY_RESPONSE_IGNORE_ALL && !group.cast_shadows && group.receive_decals);
    }
    SplinelayWarning warning;
    OK(splinelay_layout_warning(layout, 0, &warning, sizeof warning, &error));
    CHECK(strcmp(warning.code, "unknown_slot") == 0 && warning.source == SPLINELAY_SOURCE_LAYER &&
          warning.source_index == 0);
    CHECK(strstr(warning.message, "clôture") && strstr(warning.message, "gold"));
    splinelay_layout_free(layout);
}

static void segments_actors_and_changes(Fence *fence) {
    SplinelayActorRow row;
    INIT(actor_row, row);
    row.actor_class = 9, row.step = 400, row.offset.z = 30, row.scale_multiplier = 2;
    OK(splinelay_spline_set_actor_rows(fence->spline, &row, 1, sizeof row, &error));
    fence->layer.mode = SPLINELAY_LAYER_MODE_CURVE, fence->layer.twist = 1, fence->layer.scale.z = 3;
    SplinelayLayout *layout = fence_rebuild(fence);

    SplinelayRun run;
    OK(splinelay_layout_run(layout, 0, 0, &run, sizeof run, &error));
    const SplinelaySegment *fifth = &run.segments[4];
    CHECK(run.count == 10 && !run.instances && fifth->ordinal == 4 && !fifth->needs_baking && fifth->up[2] == 1);
    CHECK(near(fifth->end.position.x, 500) && near(run.distance + fifth->start.distance, 400));
    CHECK(near(fifth->end.roll, 3.14159) && near(fifth->end.tangent[0], 100) && fifth->end.scale[1] == 3);
    OK(splinelay_layout_run(layout, 1, 0, &run, sizeof run, &error));
    const SplinelayInstance *last = &run.instances[2];
    CHECK(run.count == 3 && near(run.origin.x + last->position[0], 800) && last->position[2] == 30);
    CHECK(last->ordinal == 2 && near(last->distance, 800) && last->scale[1] == 2 && near(last->rotation[3], 1));
    splinelay_layout_free(layout);

    fence->points[1].position.x = 1150;
    fence->layer.twist = 0;
    splinelay_layout_free(fence_rebuild(fence));
    fence->points[1].position.x = 1250;
    layout = fence_rebuild(fence);
    SplinelayChange change;
    SplinelayGroup group;
    OK(splinelay_layout_change(layout, 1, &change, sizeof change, &error));
    OK(splinelay_layout_change_group(layout, 1, &group, sizeof group, &error));
    OK(splinelay_layout_change_run(layout, 1, &run, sizeof run, &error));
    CHECK(change.kind == SPLINELAY_CHANGE_KIND_RUN_CHANGED && change.previous_count == 3 &&
          change.first + change.count == 4);
    CHECK(group.kind == SPLINELAY_PIECE_KIND_ACTOR && group.asset == 9 && group.piece_count == 4 &&
          run.id == change.run_id);
    CHECK(run.revision == splinelay_layout_revision(layout));
    splinelay_layout_free(layout);
}

static void queries_in_the_hosts_space(void) {
    SplinelayWorldDef def;
    INIT(world_def, def);
    def.right = SPLINELAY_AXIS_Z, def.up = SPLINELAY_AXIS_Y, def.centimetres_per_unit = 100;
    Fence fence = fence_create(&def);
    fence.layer.offset = (SplinelayVec3){0, 200, 300};
    SplinelayLayout *layout = fence_rebuild(&fence);

    SplinelayRun run;
    SplinelayTransform transform;
    const SplinelayVec3 beside = {123, 4, 5};
    double distance;
    OK(splinelay_layout_run(layout, 0, 0, &run, sizeof run, &error));
    CHECK(near(run.origin.y + run.instances[0].position[1], 3) && near(run.origin.z + run.instances[0].position[2], 2));
    OK(splinelay_layout_nearest_distance(layout, &beside, &distance, &error));
    OK(splinelay_layout_transform_at(layout, distance, &transform, &error));
    CHECK(splinelay_layout_length(layout) == 1000 && near(distance, 123) && near(transform.position.x, 123));
    splinelay_layout_free(layout);
    fence_free(&fence);
}

void test_settings(void) {
    Fence fence = fence_create(NULL);
    materials_and_pass_through(&fence);
    segments_actors_and_changes(&fence);
    fence_free(&fence);
    queries_in_the_hosts_space();
}
