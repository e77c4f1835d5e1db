// Vertices go into the host's buffers, whatever their layout, and nowhere else.
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

// Places in floats: where the attributes start, and their strides.
typedef struct Format {
    size_t position, normal, uv, stride, uv_stride;
} Format;

enum { UNTOUCHED = 0x7f };

// The buffer is exactly as large as it needs to be, so that valgrind sees any store past it.
static float *written(const SplinelayGeometry *geometry, uint32_t count, Format format, size_t floats) {
    float *buffer = malloc(floats * sizeof(float));
    memset(buffer, UNTOUCHED, floats * sizeof(float));
    SplinelayPrimitiveBuffers target;
    INIT(primitive_buffers, target);
    target.vertex_capacity = count;
    target.positions = (SplinelayAttributeBuffer){buffer + format.position, format.stride * sizeof(float)};
    target.normals = (SplinelayAttributeBuffer){buffer + format.normal, format.stride * sizeof(float)};
    target.uv_sets[0] = (SplinelayAttributeBuffer){buffer + format.uv, format.uv_stride * sizeof(float)};
    OK(splinelay_geometry_write(geometry, &target, 1, sizeof target, NULL, &error));
    return buffer;
}

static void every_format_gets_the_same_values(const SplinelayGeometry *geometry, uint32_t count) {
    const Format apart = {0, 3 * (size_t)count, 6 * (size_t)count, 3, 2};
    const Format formats[3] = {{0, 3, 6, 8, 8}, {0, 3, 6, 9, 9}, {5, 2, 0, 9, 9}};
    float *wanted = written(geometry, count, apart, 8 * (size_t)count);
    for (int i = 0; i < 3; i++) {
        const Format format = formats[i];
        float *found = written(geometry, count, format, format.stride * count);
        int same = 1;
        for (size_t v = 0; v < count; v++) {
            const float *vertex = found + v * format.stride;
            for (size_t k = 0; k < 3; k++) {
                same &= vertex[format.position + k] == wanted[3 * v + k];
                same &= vertex[format.normal + k] == wanted[apart.normal + 3 * v + k];
                same &= vertex[format.uv + k % 2] == wanted[apart.uv + 2 * v + k % 2];
            }
            same &= format.stride == 8 || *(const unsigned char *)&vertex[8] == UNTOUCHED;
        }
        CHECK(same);
        free(found);
    }
    free(wanted);
}

static void indices_of_either_size(const SplinelayGeometry *geometry, const SplinelayPrimitive *primitive) {
    uint16_t *narrow = calloc(primitive->index_count, sizeof *narrow);
    uint32_t *wide = calloc(primitive->index_count, sizeof *wide);
    SplinelayPrimitiveBuffers targets[2];
    INIT(primitive_buffers, targets[0]), INIT(primitive_buffers, targets[1]);
    targets[0].indices = narrow, targets[0].index_size = 2, targets[1].indices = wide;
    targets[0].index_capacity = primitive->index_count, targets[1].index_capacity = primitive->index_count - 1;
    INVALID(splinelay_geometry_write(geometry, targets, 2, sizeof targets[0], NULL, &error),
            "targets[1].index_capacity");
    targets[1].index_capacity++, targets[1].chunk_index = 1;
    INVALID(splinelay_geometry_write(geometry, targets, 2, sizeof targets[0], NULL, &error), "targets[1].chunk_index");
    targets[1].chunk_index = 0;
    OK(splinelay_geometry_write(geometry, targets, 2, sizeof targets[0], NULL, &error));

    uint32_t largest = 0, differences = 0;
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        differences += narrow[i] != wide[i];
        largest = wide[i] > largest ? wide[i] : largest;
    }
    CHECK(differences == 0 && largest == primitive->vertex_count - 1);
    free(narrow), free(wide);
}

void test_geometry(void) {
    Fence fence = fence_create(NULL);
    SplinelayGeometry *previous = NULL, *geometry;
    SplinelayGeometryDef def;
    INIT(geometry_def, def);
    def.contents = SPLINELAY_CONTENTS_MERGED;
    for (int is_bent = 0; is_bent < 2; is_bent++) {
        fence.layer.mode = is_bent ? SPLINELAY_LAYER_MODE_CURVE : SPLINELAY_LAYER_MODE_LINE;
        fence.layer.twist = 2, fence.layer.tolerance = 0.1;
        SplinelayLayout *layout = fence_rebuild(&fence);
        OK(splinelay_geometry_create(fence.world, layout, &def, previous, NULL, &geometry, &error));
        splinelay_layout_free(layout);
        splinelay_geometry_free(previous);
        previous = geometry;

        SplinelayChunk chunk;
        SplinelayChunkChange change;
        SplinelayPrimitive primitive;
        OK(splinelay_geometry_chunk(geometry, 0, &chunk, sizeof chunk, &error));
        OK(splinelay_geometry_change(geometry, 0, &change, sizeof change, &error));
        OK(splinelay_geometry_primitive(geometry, 0, 0, &primitive, sizeof primitive, &error));
        CHECK(change.chunk_id == chunk.id &&
              change.kind == (is_bent ? SPLINELAY_CHUNK_CHANGE_KIND_CHANGED : SPLINELAY_CHUNK_CHANGE_KIND_ADDED));
        CHECK(primitive.material == 1 && primitive.uv_set_count == 1 && !primitive.has_tangents);
        CHECK(is_bent ? primitive.vertex_count > 700 : primitive.vertex_count == 44);
        every_format_gets_the_same_values(geometry, primitive.vertex_count);
        indices_of_either_size(geometry, &primitive);
    }
    splinelay_geometry_free(previous);
    fence_free(&fence);
}
