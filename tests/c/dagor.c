// A Dagor class, read from bytes and given to a spline.
#include <string.h>

#include "fixture.h"

static const char CLASS[] = "loft{ matName:t=tar; stage:i=1; shape{ include '../common/flat.blk' } }\n"
                            "obj_generate{ step:p2=4,0; offset:p2=0,3; object{ name:t=post; } }";

static uint32_t read_include(void *user, const char *path, const void **bytes, size_t *byte_count) {
    *bytes = user;
    *byte_count = strlen(user);
    return strcmp(path, "common/flat.blk") == 0;
}

static const SplinelayMesh *find_mesh(void *user, const char *name) {
    return strcmp(name, "post") == 0 ? user : NULL;
}

static SplinelayHandle find_material(void *user, const char *name) {
    (void)user;
    return strcmp(name, "tar") == 0 ? 41 : 0;
}

static SplinelayDagor *read_class(void) {
    static char flat[] = "pt:p2=-2,0; pt:p2=2,0";
    SplinelayDagor *dagor = NULL;
    SplinelayDagorDef def;
    INVALID(splinelay_dagor_read(CLASS, strlen(CLASS), NULL, &dagor, &error), "");
    CHECK(strstr(error.message, "class:1:40: cannot include `../common/flat.blk`: it lies outside") != NULL);
    INIT(dagor_def, def);
    def.name = "styles/road.spline.blk";
    def.read_include = read_include;
    def.user = flat;
    OK(splinelay_dagor_read(CLASS, strlen(CLASS), &def, &dagor, &error));

    CHECK(strstr(splinelay_dagor_warning(dagor, 0), "styles/road.spline.blk:1:22: loft[0].stage:") != NULL);
    CHECK(strcmp(splinelay_dagor_mesh_name(dagor, 0), "post") == 0);
    CHECK(strcmp(splinelay_dagor_material_name(dagor, 0), "tar") == 0);
    CHECK(!splinelay_dagor_warning(dagor, 1) && !splinelay_dagor_mesh_name(dagor, 1));
    CHECK(!splinelay_dagor_material_name(NULL, 0));
    return dagor;
}

static void check_road(const Fence *fence) {
    SplinelayLayout *layout = NULL;
    SplinelayRun run;
    OK(splinelay_spline_rebuild(fence->spline, NULL, &layout, &error));
    OK(splinelay_layout_run(layout, 0, 0, &run, sizeof run, &error));
    // Posts at 0, 4 and 8 m, and 3 m to the left.
    CHECK(run.count == 3 && run.origin.y + run.instances[0].position[1] == -300);

    SplinelayGeometry *geometry = NULL;
    SplinelayPrimitive primitive;
    OK(splinelay_geometry_create(fence->world, layout, NULL, NULL, NULL, &geometry, &error));
    OK(splinelay_geometry_primitive(geometry, 0, 0, &primitive, sizeof primitive, &error));
    // Two rings, and four parts across.
    CHECK(primitive.material == 41 && primitive.index_count == 4 * 6);
    splinelay_geometry_free(geometry);
    splinelay_layout_free(layout);
}

void test_dagor(void) {
    Fence fence = fence_create(NULL);
    SplinelayDagor *dagor = read_class();
    SplinelayDagorAssets assets;
    INIT(dagor_assets, assets);
    INVALID(splinelay_spline_set_dagor(fence.spline, dagor, &assets, &error), "assets.find_mesh");
    CHECK(strstr(error.message, "road.spline.blk:2:51") != NULL);

    assets.find_mesh = find_mesh;
    assets.find_material = find_material;
    assets.user = fence.mesh;
    OK(splinelay_spline_set_dagor(fence.spline, dagor, &assets, &error));
    splinelay_dagor_free(dagor);
    check_road(&fence);
    fence_free(&fence);
}
