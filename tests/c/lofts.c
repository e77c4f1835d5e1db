// A loft's settings reach its chunks, and its vertices reach buffers of any layout.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

typedef struct Road {
    SplinelayProfilePoint profile[3];
    SplinelayProfileGroup verge;
    SplinelayLoft loft;
} Road;

// 3 m of material 5, with a verge of 1 m in material 6 on its right. It has 11 rings.
static void road_init(Road *road) {
    const double sides[3] = {-150, 150, 250};
    for (int i = 0; i < 3; i++) {
        INIT(profile_point, road->profile[i]);
        road->profile[i].position.side = sides[i];
    }
    road->profile[2].group = "verge";
    INIT(profile_group, road->verge);
    road->verge.name = "verge", road->verge.material = 6;
    SplinelayLoft *loft = &road->loft;
    INIT(loft, *loft);
    loft->profile = road->profile, loft->profile_count = 3, loft->profile_stride = sizeof road->profile[0];
    loft->groups = &road->verge, loft->group_count = 1, loft->group_stride = sizeof road->verge;
    loft->id = 42, loft->material = 5, loft->max_step = 100, loft->u_size = 200, loft->draw_order = -2;
}

static SplinelayGeometry *plan(Fence *fence, const Road *road, const SplinelayGeometry *previous) {
    OK(splinelay_spline_set_lofts(fence->spline, &road->loft, 1, sizeof road->loft, &error));
    SplinelayLayout *layout = fence_rebuild(fence);
    SplinelayGeometry *geometry = NULL;
    OK(splinelay_geometry_create(fence->world, layout, NULL, previous, NULL, &geometry, &error));
    splinelay_layout_free(layout);
    return geometry;
}

// Position, normal and UV, `stride` floats apart, in buffers with no room to spare.
static void check_asphalt(const SplinelayGeometry *geometry, const SplinelayChunk *chunk, size_t stride) {
    enum { VERTICES = 22, INDICES = 60 };
    float *vertices = calloc(VERTICES * stride, sizeof(float));
    uint16_t *indices = calloc(INDICES, sizeof(uint16_t));
    SplinelayPrimitiveBuffers target;
    INIT(primitive_buffers, target);
    target.vertex_capacity = VERTICES, target.index_capacity = INDICES;
    target.indices = indices, target.index_size = 2;
    target.positions = (SplinelayAttributeBuffer){vertices, stride * sizeof(float)};
    target.normals = (SplinelayAttributeBuffer){vertices + 3, stride * sizeof(float)};
    target.uv_sets[0] = (SplinelayAttributeBuffer){vertices + 6, stride * sizeof(float)};
    OK(splinelay_geometry_write(geometry, &target, 1, sizeof target, NULL, &error));

    double worst = 0;
    for (size_t i = 0; i < VERTICES; i++) {
        const size_t ring = i / 2;
        const double x = 100 * (double)ring, y = i % 2 ? 150 : -150;
        const double wanted[8] = {x - chunk->origin.x, y - chunk->origin.y, 0, 0, 0, 1, x / 200, i % 2 ? 0.75 : 0};
        for (size_t k = 0; k < 8; k++) {
            worst = fmax(worst, fabs(vertices[i * stride + k] - wanted[k]));
        }
    }
    const uint16_t last_quad[6] = {18, 20, 19, 19, 20, 21};
    CHECK(worst < 1e-3 && memcmp(indices + INDICES - 6, last_quad, sizeof last_quad) == 0);
    free(vertices);
    free(indices);
}

void test_lofts(void) {
    Fence fence = fence_create(NULL);
    Road road;
    road_init(&road);
    SplinelayGeometry *geometry = plan(&fence, &road, NULL);
    SplinelayChunk chunk;
    SplinelayPrimitive verge;
    CHECK(splinelay_geometry_chunk_count(geometry) == 1);
    OK(splinelay_geometry_chunk(geometry, 0, &chunk, sizeof chunk, &error));
    OK(splinelay_geometry_primitive(geometry, 0, 1, &verge, sizeof verge, &error));
    CHECK(chunk.source == SPLINELAY_SOURCE_LOFT && chunk.source_id == 42 && chunk.visible && chunk.draw_order == -2);
    CHECK(chunk.primitive_count == 2 && verge.material == 6 && verge.slot == 1 && !verge.has_colors);
    check_asphalt(geometry, &chunk, 8);
    check_asphalt(geometry, &chunk, 9);

    road.loft.visible = 0;
    SplinelayGeometry *restyled = plan(&fence, &road, geometry);
    SplinelayChunkChange change;
    CHECK(splinelay_geometry_change_count(restyled) == 1);
    OK(splinelay_geometry_change(restyled, 0, &change, sizeof change, &error));
    CHECK(change.kind == SPLINELAY_CHUNK_CHANGE_KIND_RESTYLED && change.chunk_id == chunk.id && !change.only_uvs);

    SplinelayLoftGround ground;
    INIT(loft_ground, ground);
    ground.above = NAN, road.loft.ground = &ground;
    INVALID(splinelay_spline_set_lofts(fence.spline, &road.loft, 1, sizeof road.loft, &error), "lofts[0].ground.above");
    road.loft.ground = NULL;
    road.verge.seat = 9;
    INVALID(splinelay_spline_set_lofts(fence.spline, &road.loft, 1, sizeof road.loft, &error),
            "lofts[0].groups[0].seat");
    road.verge.seat = SPLINELAY_SEAT_GROUND, road.profile[1].edge_group = "kerb";
    INVALID(splinelay_spline_set_lofts(fence.spline, &road.loft, 1, sizeof road.loft, &error),
            "lofts[0].profile[1].edge_group");
    splinelay_geometry_free(restyled);
    splinelay_geometry_free(geometry);
    fence_free(&fence);
}
