// Bad input gets a status and names its field, and the last layout stays.
#include <math.h>

#include "fixture.h"

static void null_pointers(Fence *fence, SplinelayLayout *layout) {
    SplinelayMesh *mesh;
    SplinelaySpline *spline;
    SplinelayGeometry *geometry;
    SplinelayTransform transform;
    SplinelayGroup group;
    double distance;
    INVALID(splinelay_world_create(NULL, NULL, &error), "world");
    INVALID(splinelay_mesh_create(fence->world, NULL, &mesh, &error), "def");
    INVALID(splinelay_mesh_create(NULL, NULL, &mesh, &error), "world");
    INVALID(splinelay_mesh_to_piece(NULL, &transform, NULL, &error), "mesh");
    INVALID(splinelay_spline_create(NULL, &spline, &error), "world");
    INVALID(splinelay_spline_set_settings(fence->spline, NULL, &error), "settings");
    INVALID(splinelay_spline_set_points(fence->spline, NULL, 2, sizeof(SplinelayPoint), &error), "points");
    INVALID(splinelay_spline_set_layers(fence->spline, NULL, 1, sizeof(SplinelayLayer), &error), "layers");
    INVALID(splinelay_spline_set_actor_rows(NULL, NULL, 0, 0, &error), "spline");
    INVALID(splinelay_spline_rebuild(NULL, NULL, NULL, &error), "spline");
    INVALID(splinelay_spline_layout(fence->spline, NULL, &error), "layout");
    INVALID(splinelay_layout_group(NULL, 0, &group, sizeof group, &error), "layout");
    INVALID(splinelay_layout_group(layout, 0, NULL, sizeof group, &error), "group");
    INVALID(splinelay_layout_transform_at(layout, 0, NULL, &error), "transform");
    INVALID(splinelay_layout_nearest_distance(layout, NULL, &distance, &error), "position");
    INVALID(splinelay_geometry_create(fence->world, NULL, NULL, NULL, NULL, &geometry, &error), "layout");
    INVALID(splinelay_geometry_write(NULL, NULL, 0, 0, NULL, &error), "geometry");
    CHECK(splinelay_spline_rebuild(NULL, NULL, NULL, NULL) == SPLINELAY_STATUS_INVALID);
    CHECK(splinelay_layout_length(NULL) == 0 && splinelay_layout_group_count(NULL) == 0);
    CHECK(splinelay_geometry_chunk_count(NULL) == 0 && splinelay_world_simd_name(NULL) == NULL);
    splinelay_layer_init(NULL, sizeof(SplinelayLayer));
    splinelay_world_free(NULL), splinelay_mesh_free(NULL), splinelay_spline_free(NULL);
    splinelay_layout_free(NULL), splinelay_geometry_free(NULL);
}

static void sizes(Fence *fence, SplinelayLayout *layout) {
    const uint32_t impossible[] = {0, 3, offsetof(SplinelayLayer, offset), sizeof(SplinelayLayer) + 1, 0xcdcdcdcd};
    SplinelayLayer layer = fence->layer;
    for (size_t i = 0; i < sizeof impossible / sizeof impossible[0]; i++) {
        layer.size = impossible[i];
        INVALID(splinelay_spline_set_layers(fence->spline, &layer, 1, sizeof layer, &error), "layers[0].size");
    }
    INVALID(splinelay_spline_set_points(fence->spline, fence->points, 2, 8, &error), "points");
    INVALID(splinelay_spline_set_points(fence->spline, fence->points, ~0U, sizeof(SplinelayPoint), &error), "points");
    INVALID(splinelay_spline_edit_points(fence->spline, 3, 0, NULL, 0, 0, &error), "first");
    INVALID(splinelay_spline_edit_points(fence->spline, 1, ~0U, NULL, 0, 0, &error), "remove_count");

    // As a program built against a later header would send it.
    struct {
        SplinelayLayer known;
        uint64_t later[64];
    } grown = {fence->layer, {0}};
    grown.known.size = sizeof grown;
    OK(splinelay_spline_set_layers(fence->spline, &grown.known, 1, sizeof grown, &error));
    grown.later[63] = 1;
    INVALID(splinelay_spline_set_layers(fence->spline, &grown.known, 1, sizeof grown, &error), "layers[0].size");

    SplinelayRun run;
    SplinelayChange change;
    SplinelayWarning warning;
    INVALID(splinelay_layout_run(layout, 0, 0, &run, 8, &error), "run.size");
    INVALID(splinelay_layout_run(layout, 1, 0, &run, sizeof run, &error), "group_index");
    INVALID(splinelay_layout_run(layout, 0, 1, &run, sizeof run, &error), "run_index");
    INVALID(splinelay_layout_change(layout, 9, &change, sizeof change, &error), "change_index");
    INVALID(splinelay_layout_warning(layout, 0, &warning, sizeof warning, &error), "warning_index");
}

#define BAD_LAYER(edit, field)                                                                                         \
    layer = fence->layer, (edit);                                                                                      \
    INVALID(splinelay_spline_set_layers(fence->spline, &layer, 1, sizeof layer, &error), "layers[0]." field)

static void layer_values(Fence *fence) {
    SplinelayLayer layer;
    BAD_LAYER(layer.mode = 2, "mode");
    BAD_LAYER(layer.restart = 9, "restart");
    BAD_LAYER(layer.collision = ~0U, "collision");
    BAD_LAYER(layer.every = 0, "every");
    BAD_LAYER(layer.spacing = NAN, "spacing");
    BAD_LAYER(layer.start_padding = -1, "start_padding");
    BAD_LAYER(layer.offset.y = INFINITY, "offset");
    BAD_LAYER(layer.rotation.yaw = NAN, "rotation.yaw");
    BAD_LAYER(layer.scale.z = 1e30, "scale");
    BAD_LAYER(layer.twist = NAN, "twist");
    BAD_LAYER(layer.tolerance = -1, "tolerance");
    BAD_LAYER(layer.cell_size = NAN, "cell_size");
    BAD_LAYER(layer.cull_distance = NAN, "cull_distance");
    BAD_LAYER(layer.material_count = 1, "materials");

    SplinelayRandom random;
    INIT(random, random);
    random.offset_y.to = NAN;
    BAD_LAYER(layer.random = &random, "random.offset.y");
    SplinelayRange range;
    INIT(range, range);
    range.length = NAN;
    BAD_LAYER((layer.hidden = &range, layer.hidden_count = 1, layer.hidden_stride = sizeof range), "hidden[0].length");
    SplinelayMaterialRange rule;
    INIT(material_range, rule);
    range.begin.kind = 99;
    rule.ranges = &range, rule.range_count = 1, rule.range_stride = sizeof range;
    BAD_LAYER(
        (layer.material_ranges = &rule, layer.material_range_count = 1, layer.material_range_stride = sizeof rule),
        "material_ranges[0].ranges[0].begin.kind");
}

static void other_values(Fence *fence, SplinelayLayout *layout) {
    SplinelayPoint points[2] = {fence->points[0], fence->points[1]};
    points[0].position.z = 500, points[1].roll = NAN;
    INVALID(splinelay_spline_set_points(fence->spline, points, 2, sizeof points[0], &error), "points[1].roll");
    points[0].type = 4;
    INVALID(splinelay_spline_edit_points(fence->spline, 0, 1, points, 1, sizeof points[0], &error), "points[0].type");

    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.closed = 1, settings.distance_scale.y = 0;
    INVALID(splinelay_spline_set_settings(fence->spline, &settings, &error), "settings.distance_scale");
    settings.orientation = 2;
    INVALID(splinelay_spline_set_settings(fence->spline, &settings, &error), "settings.orientation");
    SplinelayActorRow row;
    INIT(actor_row, row);
    row.step = NAN;
    INVALID(splinelay_spline_set_actor_rows(fence->spline, &row, 1, sizeof row, &error), "actors[0].step");
    SplinelayTransform transform;
    INVALID(splinelay_layout_transform_at(layout, NAN, &transform, &error), "distance");

    SplinelayWorld *world;
    SplinelayWorldDef world_def;
    INIT(world_def, world_def);
    world_def.up = SPLINELAY_AXIS_NEGATIVE_Y;
    INVALID(splinelay_world_create(&world_def, &world, &error), "def.up");

    SplinelayMesh *mesh;
    SplinelayMeshDef def;
    SplinelayMeshPart part;
    INIT(mesh_def, def), INIT(mesh_part, part);
    INVALID(splinelay_mesh_create(fence->world, &def, &mesh, &error), "def.bounds");
    float positions[9] = {0};
    const uint32_t indices[3] = {0, 1, 3};
    part.vertex_count = part.index_count = 3, part.indices = indices;
    def.parts = &part, def.part_count = 1, def.part_stride = sizeof part;
    INVALID(splinelay_mesh_create(fence->world, &def, &mesh, &error), "def.parts[0].positions");
    part.positions.data = positions;
    INVALID(splinelay_mesh_create(fence->world, &def, &mesh, &error), "def.parts[0].indices");
    positions[4] = NAN;
    INVALID(splinelay_mesh_create(fence->world, &def, &mesh, &error), "def.parts[0].positions");
}

void test_bad_input(void) {
    Fence fence = fence_create(NULL);
    SplinelayLayout *before, *after;
    OK(splinelay_spline_layout(fence.spline, &before, &error));
    null_pointers(&fence, before);
    sizes(&fence, before);
    layer_values(&fence);
    other_values(&fence, before);

    OK(splinelay_spline_rebuild(fence.spline, NULL, &after, &error));
    CHECK(splinelay_layout_change_count(after) == 0 && layout_hash(after) == layout_hash(before));
    fence_free(&fence);
    CHECK(splinelay_layout_length(after) == 1000);
    splinelay_layout_free(before);
    splinelay_layout_free(after);
}
