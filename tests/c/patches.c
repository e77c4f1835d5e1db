// Maps and patches: reading, tessellating, painting and undoing.
#include <math.h>
#include <string.h>

#include "fixture.h"

#define HEAD "{\r\n\"classname\" \"worldspawn\"\r\n{\r\npatchDef3"
#define BEFORE_MIDDLE                                                                                                  \
    "\r\n{\r\nground/moss\r\n( 3 3 2 2 0 0 0 )\r\n(\r\n"                                                               \
    "( ( 0 0 0 0 0 ) ( 0 50 0 0 1 ) ( 0 100 0 0 2 ) )\r\n( ( 50 0 0 1 0 ) ( 50 50 40 1 1"
#define AFTER_MIDDLE                                                                                                   \
    " ) ( 50 100 0 1 2 ) )\r\n( ( 100 0 0 2 0 ) ( 100 50 0 2 1 ) ( 100 100 -0 2 2 ) )\r\n)\r\n}\r\n}\r\n}\r\n"

static const char PLAIN[] = HEAD BEFORE_MIDDLE AFTER_MIDDLE;
static const char PAINTED[] = HEAD "WS" BEFORE_MIDDLE " 0 1 1 0.5" AFTER_MIDDLE;

static int is_near(double found, double wanted) {
    return fabs(found - wanted) < 1e-6;
}

static int has_bytes(const SplinelayMap *map, const char *wanted) {
    char bytes[512];
    size_t count = 0;
    OK(splinelay_map_write(map, NULL, 0, &count, &error));
    INVALID(splinelay_map_write(map, bytes, count - 1, &count, &error), "capacity");
    OK(splinelay_map_write(map, bytes, sizeof bytes, &count, &error));
    return count == strlen(wanted) && memcmp(bytes, wanted, count) == 0;
}

// The patch is cut 2 x 2, so vertex 4 is its middle, where the middle control point weighs a quarter.
static uint64_t check_mesh(SplinelayTessellation *tessellation, double red) {
    SplinelayPatchMesh mesh;
    CHECK(splinelay_tessellation_mesh_count(tessellation) == 1);
    INVALID(splinelay_tessellation_mesh(tessellation, 1, &mesh, sizeof mesh, &error), "patch_index");
    OK(splinelay_tessellation_mesh(tessellation, 0, &mesh, sizeof mesh, &error));
    CHECK(mesh.vertex_count == 9 && mesh.index_count == 24);
    CHECK(is_near(mesh.positions[12], 1.27) && is_near(mesh.positions[13], 0.254) &&
          is_near(mesh.positions[14], -1.27));
    CHECK(is_near(mesh.normals[13], 1) && is_near(mesh.tangents[16], 1) && is_near(mesh.uvs[8], 1));
    CHECK(is_near(mesh.colors[16], red) && is_near(mesh.bounds.max.y, 0.254));
    splinelay_tessellation_free(tessellation);
    return mesh.hash;
}

static uint64_t check_map(const SplinelayMap *map, double red) {
    SplinelayTessellation *tessellation = NULL;
    OK(splinelay_map_tessellate(map, NULL, NULL, &tessellation, &error));
    return check_mesh(tessellation, red);
}

static void test_painting(SplinelayMap *map, const float *earlier) {
    const float teal[4] = {0, 1, 1, 0.5F};
    const float too_bright[4] = {255, 0, 0, 1};
    const uint64_t unpainted = check_map(map, 1);
    INVALID(splinelay_map_paint(map, 1, 0, 0, teal, &error), "patch_index");
    INVALID(splinelay_map_paint(map, 0, 3, 0, teal, &error), "column");
    INVALID(splinelay_map_paint(map, 0, 0, 0, too_bright, &error), "color");
    INVALID(splinelay_map_paint(map, 0, 0, 0, NULL, &error), "color");
    CHECK(!splinelay_map_is_modified(map) && has_bytes(map, PLAIN));

    OK(splinelay_map_paint(map, 0, 1, 1, teal, &error));
    CHECK(splinelay_map_is_modified(map) && has_bytes(map, PAINTED) && check_map(map, 0.75) != unpainted);
    OK(splinelay_map_paint(map, 0, 1, 1, earlier, &error));
    CHECK(!splinelay_map_is_modified(map) && has_bytes(map, PLAIN) && check_map(map, 1) == unpainted);
}

static void test_own_grid(const SplinelayWorld *world, const SplinelayControlPoint *points) {
    SplinelayPatch patch;
    SplinelayTessellationDef def;
    SplinelayTessellation *tessellation = NULL;
    INIT(patch, patch);
    INIT(tessellation_def, def);
    INVALID(splinelay_tessellation_create(world, &patch, 1, sizeof patch, &def, NULL, &tessellation, &error),
            "patches[0].points");
    patch.points = points;
    patch.column_subdivisions = patch.row_subdivisions = 2;
    OK(splinelay_tessellation_create(world, &patch, 1, sizeof patch, &def, NULL, &tessellation, &error));
    check_mesh(tessellation, 1);
    patch.rows = 0x80000001;
    INVALID(splinelay_tessellation_create(world, &patch, 1, sizeof patch, &def, NULL, &tessellation, &error),
            "patches[0].rows");
}

void test_patches(void) {
    SplinelayWorldDef metres;
    SplinelayWorld *world = NULL;
    INIT(world_def, metres);
    metres.right = SPLINELAY_AXIS_Z;
    metres.up = SPLINELAY_AXIS_Y;
    metres.centimetres_per_unit = 100;
    OK(splinelay_world_create(&metres, &world, &error));

    SplinelayMapDef def;
    SplinelayMap *map = NULL;
    INIT(map_def, def);
    def.name = "moss.map";
    INVALID(splinelay_map_read(world, PLAIN, strlen(HEAD), &def, &map, &error), "");
    CHECK(strcmp(error.message, "moss.map:4:10: expected `{` to start the patch, found the end of the file") == 0);
    OK(splinelay_map_read(world, PLAIN, strlen(PLAIN), &def, &map, &error));

    SplinelayMapPatch patch;
    SplinelayControlPoint points[9];
    CHECK(splinelay_map_patch_count(map) == 1);
    OK(splinelay_map_patch(map, 0, &patch, sizeof patch, &error));
    CHECK(strcmp(patch.texture, "ground/moss") == 0 && patch.line == 4 && patch.row_subdivisions == 2 &&
          !patch.has_colors);
    INVALID(splinelay_map_points(map, 0, points, 8, &error), "capacity");
    OK(splinelay_map_points(map, 0, points, 9, &error));
    CHECK(is_near(points[4].position.y, 1.016) && is_near(points[2].position.z, -2.54));

    test_own_grid(world, points);
    splinelay_world_free(world);
    test_painting(map, points[4].color);
    splinelay_map_free(map);
}
