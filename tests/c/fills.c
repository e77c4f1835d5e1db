// Fills, their holes, and the blocks between roads.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

// A closed square of `side`, with a corner at (`from`, `from`).
static SplinelaySpline *square_create(const Fence *fence, SplinelayLevel *level, double from, double side) {
    SplinelaySpline *spline;
    SplinelayPoint points[4];
    for (int i = 0; i < 4; i++) {
        INIT(point, points[i]);
        points[i].type = SPLINELAY_POINT_TYPE_LINEAR;
        points[i].position = (SplinelayVec3){from + (i == 1 || i == 2 ? side : 0), from + (i > 1 ? side : 0), 0};
    }
    SplinelaySplineSettings settings;
    INIT(spline_settings, settings);
    settings.closed = 1;
    OK(splinelay_spline_create(fence->world, &spline, &error));
    OK(splinelay_spline_set_settings(spline, &settings, &error));
    OK(splinelay_spline_set_points(spline, points, 4, sizeof *points, &error));
    OK(splinelay_spline_set_level(spline, level, &error));
    return spline;
}

static SplinelayLayout *rebuild(SplinelaySpline *spline) {
    SplinelayLayout *layout;
    OK(splinelay_spline_rebuild(spline, NULL, &layout, &error));
    return layout;
}

static int has_only_warning(const SplinelayLayout *layout, const char *code, uint32_t fill_index) {
    SplinelayWarning warning;
    OK(splinelay_layout_warning(layout, 0, &warning, sizeof warning, &error));
    return splinelay_layout_warning_count(layout) == 1 && strcmp(warning.code, code) == 0 &&
           warning.source == SPLINELAY_SOURCE_FILL && warning.source_index == fill_index;
}

static uint32_t piece_count(const SplinelayLayout *layout) {
    SplinelayGroup group;
    uint32_t count = 0;
    for (uint32_t i = 0; splinelay_layout_group(layout, i, &group, sizeof group, NULL) == 0; i++)
        count += group.piece_count;
    return count;
}

// Gives the area of all the chunks as seen from above. Each must be of the fill at `fill_index`.
static double paved_area(const Fence *fence, const SplinelayLayout *layout, uint32_t fill_index) {
    SplinelayGeometry *geometry;
    SplinelayChunk chunk;
    double area = 0;
    OK(splinelay_geometry_create(fence->world, layout, NULL, NULL, NULL, &geometry, &error));
    for (uint32_t i = 0; splinelay_geometry_chunk(geometry, i, &chunk, sizeof chunk, NULL) == 0; i++) {
        SplinelayPrimitive primitive;
        OK(splinelay_geometry_primitive(geometry, i, 0, &primitive, sizeof primitive, &error));
        CHECK(chunk.source == SPLINELAY_SOURCE_FILL && chunk.source_index == fill_index && chunk.primitive_count == 1);
        CHECK(chunk.collider == SPLINELAY_COLLIDER_TRIANGLES && primitive.material == 9);
        float(*positions)[3] = calloc(primitive.vertex_count, sizeof *positions);
        uint32_t *indices = calloc(primitive.index_count, sizeof *indices);
        SplinelayPrimitiveBuffers buffers;
        INIT(primitive_buffers, buffers);
        buffers.chunk_index = i, buffers.positions.data = *positions, buffers.indices = indices;
        buffers.vertex_capacity = primitive.vertex_count, buffers.index_capacity = primitive.index_count;
        OK(splinelay_geometry_write(geometry, &buffers, 1, sizeof buffers, NULL, &error));
        for (uint32_t k = 0; k < primitive.index_count; k += 3) {
            const float *a = positions[indices[k]], *b = positions[indices[k + 1]], *c = positions[indices[k + 2]];
            area += fabs((double)(b[0] - a[0]) * (c[1] - a[1]) - (double)(b[1] - a[1]) * (c[0] - a[0])) / 2;
        }
        free(positions);
        free(indices);
    }
    splinelay_geometry_free(geometry);
    return area;
}

static SplinelayFill paving(void) {
    SplinelayFill fill;
    INIT(fill, fill);
    fill.material = 9;
    return fill;
}

// The rows are 2 m apart both ways, and none lies on a whole metre.
static SplinelayFill rows_of(const Fence *fence) {
    SplinelayFill fill;
    INIT(fill, fill);
    fill.kind = SPLINELAY_FILL_KIND_ROWS, fill.mesh = fence->mesh;
    fill.has_step = 1, fill.step = (SplinelayVec2){200, 200};
    return fill;
}

static void fills_leave_out_a_hole_that_comes_later(void) {
    Fence fence = fence_create(NULL);
    SplinelayLevel *level = hilly_level(fence.world);
    SplinelaySpline *field = square_create(&fence, level, 0, 2000);
    const char *const pond_name = "pond";
    SplinelayFill fills[2] = {rows_of(&fence), paving()};
    fills[1].holes = &pond_name, fills[1].hole_count = 1;
    OK(splinelay_spline_set_fills(field, fills, 2, sizeof *fills, &error));
    SplinelayLayout *layout = rebuild(field);
    CHECK(has_only_warning(layout, "unknown_hole", 1));
    CHECK(piece_count(layout) == 100 && fabs(paved_area(&fence, layout, 1) - 4e6) < 1);
    splinelay_layout_free(layout);

    SplinelaySpline *pond = square_create(&fence, level, 600, 800);
    OK(splinelay_spline_set_name(pond, pond_name, &error));
    splinelay_layout_free(rebuild(pond));
    CHECK(splinelay_spline_is_stale(field));
    fills[0].holes = &pond_name, fills[0].hole_count = 1;
    OK(splinelay_spline_set_fills(field, fills, 2, sizeof *fills, &error));
    layout = rebuild(field);
    CHECK(splinelay_layout_warning_count(layout) == 0);
    CHECK(piece_count(layout) == 84 && fabs(paved_area(&fence, layout, 1) - (4e6 - 64e4)) < 1);
    splinelay_layout_free(layout);

    splinelay_spline_free(pond);
    CHECK(splinelay_spline_is_stale(field));
    splinelay_spline_free(field);
    splinelay_level_free(level);
    fence_free(&fence);
}

static void a_ray_gives_the_key_that_hides_a_piece(void) {
    Fence fence = fence_create(NULL);
    SplinelaySpline *field = square_create(&fence, NULL, 0, 2000);
    SplinelayFill rows = rows_of(&fence);
    rows.collider = SPLINELAY_COLLIDER_TRIANGLES;
    OK(splinelay_spline_set_fills(field, &rows, 1, sizeof rows, &error));
    SplinelayLayout *layout = rebuild(field);
    SplinelayRayTarget *target;
    SplinelayRayHit hit;
    const SplinelayRay ray = {{520, 702, 100}, {520, 702, -100}};
    OK(splinelay_ray_target_create(fence.world, (const SplinelayLayout *const *)&layout, 1, NULL, NULL, &target,
                                   &error));
    OK(splinelay_raycast(target, SPLINELAY_AGAINST_COLLISION, &ray, 1, &hit, sizeof hit, &error));
    CHECK(hit.key.source == SPLINELAY_SOURCE_FILL && hit.key.source_id == 1);
    splinelay_ray_target_free(target);
    splinelay_layout_free(layout);

    SplinelayOverride hide;
    INIT(override, hide);
    hide.key = hit.key, hide.hidden = 1;
    OK(splinelay_spline_set_overrides(field, &hide, 1, sizeof hide, &error));
    layout = rebuild(field);
    CHECK(piece_count(layout) == 99 && splinelay_layout_warning_count(layout) == 0);
    splinelay_layout_free(layout);
    splinelay_spline_free(field);
    fence_free(&fence);
}

static void bad_fills_are_refused_or_explained(void) {
    Fence fence = fence_create(NULL);
    SplinelayFill fills[2] = {paving(), rows_of(&fence)};
    INVALID(splinelay_spline_set_fills(NULL, fills, 2, sizeof *fills, &error), "spline");
    INVALID(splinelay_spline_set_fills(fence.spline, NULL, 2, sizeof *fills, &error), "fills");
    fills[1].kind = 3;
    INVALID(splinelay_spline_set_fills(fence.spline, fills, 2, sizeof *fills, &error), "fills[1].kind");
    fills[1] = paving(), fills[1].inset = NAN;
    INVALID(splinelay_spline_set_fills(fence.spline, fills, 2, sizeof *fills, &error), "fills[1].inset");
    fills[1] = paving(), fills[1].hole_count = 1;
    INVALID(splinelay_spline_set_fills(fence.spline, fills, 2, sizeof *fills, &error), "fills[1].holes");

    // The fence is open.
    OK(splinelay_spline_set_fills(fence.spline, fills, 1, sizeof *fills, &error));
    SplinelayLayout *layout = rebuild(fence.spline);
    CHECK(has_only_warning(layout, "no_area", 0));
    splinelay_layout_free(layout);

    // This would be 10^12 pieces.
    SplinelaySpline *field = square_create(&fence, NULL, 0, 1e6);
    fills[0] = rows_of(&fence), fills[0].step = (SplinelayVec2){1, 1};
    OK(splinelay_spline_set_fills(field, fills, 1, sizeof *fills, &error));
    CHECK(splinelay_spline_rebuild(field, NULL, &layout, &error) == SPLINELAY_STATUS_OVER_BUDGET);
    CHECK(strncmp(error.field, "fills[0]", 8) == 0);
    splinelay_spline_free(field);
    fence_free(&fence);
}

// A closed road of 7 m encloses one block.
static void blocks_outlive_their_level(void) {
    Fence fence = fence_create(NULL);
    SplinelayLevel *level = hilly_level(fence.world);
    SplinelayBlocks *blocks;
    OK(splinelay_level_blocks(level, &blocks, &error));
    CHECK(splinelay_blocks_count(blocks) == 0 && splinelay_blocks_count(NULL) == 0);
    splinelay_blocks_free(blocks);
    splinelay_blocks_free(NULL);
    INVALID(splinelay_level_blocks(NULL, &blocks, &error), "level");
    INVALID(splinelay_level_blocks(level, NULL, &error), "blocks");

    SplinelayProfilePoint profile[2];
    INIT(profile_point, profile[0]);
    INIT(profile_point, profile[1]);
    profile[0].position.side = -350, profile[1].position.side = 350;
    SplinelayLoft loft;
    INIT(loft, loft);
    loft.profile = profile, loft.profile_count = 2, loft.profile_stride = sizeof *profile;
    SplinelayRoad road;
    INIT(road, road);
    SplinelayLand land;
    INIT(land, land);
    land.road = &road;
    SplinelaySpline *ring = square_create(&fence, level, 0, 5000), *town = square_create(&fence, level, -2000, 9000);
    OK(splinelay_spline_set_lofts(ring, &loft, 1, sizeof loft, &error));
    OK(splinelay_spline_set_land(ring, &land, &error));
    splinelay_layout_free(rebuild(ring));
    SplinelayFill yards = paving();
    yards.blocks = 1;
    OK(splinelay_spline_set_fills(town, &yards, 1, sizeof yards, &error));
    SplinelayLayout *layout = rebuild(town);
    CHECK(fabs(paved_area(&fence, layout, 0) / (4300.0 * 4300.0) - 1) < 1e-3);
    splinelay_layout_free(layout);

    OK(splinelay_level_blocks(level, &blocks, &error));
    splinelay_spline_free(ring);
    splinelay_spline_free(town);
    splinelay_level_free(level);
    fence_free(&fence);
    SplinelayBlock block;
    OK(splinelay_blocks_block(blocks, 0, &block, sizeof block, &error));
    CHECK(splinelay_blocks_count(blocks) == 1 && block.point_count >= 4);
    for (size_t i = 0; i < block.point_count; i++)
        CHECK(fabs(fmax(fabs(block.points[i].x - 2500), fabs(block.points[i].y - 2500)) - 2150) < 1);
    INVALID(splinelay_blocks_block(blocks, 1, &block, sizeof block, &error), "block_index");
    INVALID(splinelay_blocks_block(blocks, 0, NULL, sizeof block, &error), "block");
    splinelay_blocks_free(blocks);
}

void test_fills(void) {
    fills_leave_out_a_hole_that_comes_later();
    a_ray_gives_the_key_that_hides_a_piece();
    bad_fills_are_refused_or_explained();
    blocks_outlive_their_level();
}
