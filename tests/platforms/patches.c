// Patches, and the maps that hold them.
#include <stdlib.h>

#include "parts.h"

static void put_tessellation(SplinelayTessellation *tessellation) {
    CHECK(splinelay_tessellation_mesh_count(tessellation) > 1);
    for (uint32_t p = 0; p < splinelay_tessellation_mesh_count(tessellation); ++p) {
        SplinelayPatchMesh mesh;
        OK(splinelay_tessellation_mesh(tessellation, p, &mesh, sizeof mesh, &error));
        CHECK(mesh.index_count > 0);
        heading("patch", p);
        PUT_BEFORE(mesh, positions);
        PUT_ARRAY(mesh.positions, 3 * mesh.vertex_count);
        PUT_ARRAY(mesh.normals, 3 * mesh.vertex_count);
        PUT_ARRAY(mesh.tangents, 4 * mesh.vertex_count);
        PUT_ARRAY(mesh.uvs, 2 * mesh.vertex_count);
        PUT_ARRAY(mesh.colors, 4 * mesh.vertex_count);
        PUT_ARRAY(mesh.indices, mesh.index_count);
    }
    splinelay_tessellation_free(tessellation);
}

// Neighbours that are cut differently, so that their seams need welding. One is flat, and one has a collapsed edge.
void part_patches(const Stage *stage, const char *input) {
    static const SplinelaySubdivisions CUTS[] = {
        SPLINELAY_SUBDIVISIONS_AUTOMATIC,      3, 7,
        SPLINELAY_SUBDIVISIONS_CONTROL_POINTS, 5, SPLINELAY_SUBDIVISIONS_AUTOMATIC};
    enum { SIDE = 5 };
    SplinelayControlPoint points[COUNT(CUTS)][SIDE * SIDE];
    SplinelayPatch patches[COUNT(CUTS)];
    (void)input;
    for (int p = 0; p < (int)COUNT(CUTS); ++p) {
        for (int i = 0; i < SIDE * SIDE; ++i) {
            const int x = p % 3 * (SIDE - 1) + i / SIDE - 4;
            const int y = p / 3 * (SIDE - 1) + i % SIDE - 4;
            const int height = x <= 0 && y <= 0 ? 0 : (x * x * 37 + y * 53 + x * y * 11) % 90;
            const SplinelayVec3 place =
                x == 8 ? stage_place(stage, 800, 0, 0) : stage_place(stage, 101 * x, 97 * y, height);
            points[p][i] =
                (SplinelayControlPoint){place, {(float)x / 4, (float)y / 2}, {1, 0.3F, 0, (float)(i % 3) / 2}};
        }
        INIT(patch, patches[p]);
        patches[p].columns = patches[p].rows = SIDE;
        patches[p].column_subdivisions = CUTS[p];
        patches[p].row_subdivisions = CUTS[p];
        patches[p].points = points[p];
    }
    SplinelayTessellation *tessellation = NULL;
    OK(splinelay_tessellation_create(stage->world, patches, COUNT(patches), sizeof *patches, NULL, NULL, &tessellation,
                                     &error));
    put_tessellation(tessellation);
}

void part_map(const Stage *stage, const char *input) {
    static const float COLOR[4] = {0.1F, 0.333333F, 1e-40F, 0.7F};
    const Bytes text = read_input(input);
    SplinelayMap *map = NULL;
    OK(splinelay_map_read(stage->world, text.data, text.count, NULL, &map, &error));
    free(text.data);
    for (uint32_t p = 0; p < splinelay_map_patch_count(map); ++p) {
        SplinelayMapPatch patch;
        SplinelayControlPoint points[15];
        OK(splinelay_map_paint(map, p, 1, 2, COLOR, &error));
        OK(splinelay_map_patch(map, p, &patch, sizeof patch, &error));
        OK(splinelay_map_points(map, p, points, COUNT(points), &error));
        PUT_BEFORE(patch, texture);
        PUT_TEXT(patch.texture);
        PUT_ARRAY(points, patch.columns * patch.rows);
    }
    SplinelayTessellation *tessellation = NULL;
    OK(splinelay_map_tessellate(map, NULL, NULL, &tessellation, &error));
    put_tessellation(tessellation);

    char painted[4096] = {0};
    size_t count = 0;
    OK(splinelay_map_write(map, painted, sizeof painted - 1, &count, &error));
    CHECK(count > text.count);
    PUT_TEXT(painted);
    splinelay_map_free(map);
}
