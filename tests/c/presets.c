// Presets and Dagor classes, read from bytes and given to a spline.
#include <string.h>

#include "fixture.h"

static const char CLASS[] = "loft{ matName:t=tar; stage:i=1; shape{ include '../common/flat.blk' } }\n"
                            "obj_generate{ step:p2=4,0; offset:p2=0,3; object{ name:t=post; } }";

static uint32_t read_include(void *user, const char *path, const void **bytes, size_t *byte_count) {
    *bytes = user;
    *byte_count = strlen(user);
    return strcmp(path, "common/flat.blk") == 0;
}

static SplinelayPreset *read_class(void) {
    static char flat[] = "pt:p2=-2,0; pt:p2=2,0";
    SplinelayPreset *preset = NULL;
    SplinelayPresetReadDef how;
    INIT(preset_read_def, how);
    how.format = SPLINELAY_PRESET_FORMAT_DAGOR;
    INVALID(splinelay_preset_read(CLASS, strlen(CLASS), &how, &preset, &error), "");
    CHECK(strstr(error.message, "preset:1:40: cannot include `../common/flat.blk`: it lies outside") != NULL);
    how.name = "styles/road.spline.blk";
    how.read_include = read_include;
    how.user = flat;
    OK(splinelay_preset_read(CLASS, strlen(CLASS), &how, &preset, &error));

    SplinelayWarning warning;
    SplinelayPresetDef def;
    OK(splinelay_preset_warning(preset, 0, &warning, sizeof warning, &error));
    CHECK(splinelay_preset_warning_count(preset) == 1 && warning.source == SPLINELAY_SOURCE_TEXT);
    CHECK(strcmp(warning.code, "dagor") == 0 && strstr(warning.message, "styles/road.spline.blk:1:22: loft[0].stage:"));
    OK(splinelay_preset_def(preset, &def, sizeof def, &error));
    CHECK(def.mesh_count == 1 && strcmp(def.meshes->name, "post") == 0);
    CHECK(def.material_count == 1 && strcmp(def.materials->name, "tar") == 0);
    return preset;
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

static void test_dagor_class(const Fence *fence) {
    SplinelayPreset *preset = read_class();
    const SplinelayMesh *mesh = NULL;
    const SplinelayHandle tar = 41;
    SplinelayPresetAssets assets;
    INIT(preset_assets, assets);
    INVALID(splinelay_spline_set_preset(fence->spline, preset, &assets, &error), "assets.meshes");
    assets.meshes = &mesh, assets.mesh_count = 1;
    assets.materials = &tar, assets.material_count = 1;
    INVALID(splinelay_spline_set_preset(fence->spline, preset, &assets, &error), "assets.meshes[0]");
    CHECK(strstr(error.message, "post") != NULL);

    mesh = fence->mesh;
    OK(splinelay_spline_set_preset(fence->spline, preset, &assets, &error));
    splinelay_preset_free(preset);
    check_road(fence);
}

// The host's settings become text, and that text lays the same.
static void test_text(const Fence *fence) {
    SplinelayPresetMesh mesh;
    SplinelayPresetName lamp;
    SplinelayActorRow row;
    SplinelayPresetDef def;
    INIT(preset_mesh, mesh);
    INIT(preset_name, lamp);
    INIT(actor_row, row);
    INIT(preset_def, def);
    mesh.mesh = fence->mesh, mesh.name = "panel";
    lamp.handle = row.actor_class = 7, lamp.name = "Lamp";
    def.layers = &fence->layer, def.layer_count = 1, def.layer_stride = sizeof fence->layer;
    def.actor_rows = &row, def.actor_row_count = 1, def.actor_row_stride = sizeof row;
    def.meshes = &mesh, def.mesh_count = 1, def.mesh_stride = sizeof mesh;
    def.classes = &lamp, def.class_count = 1, def.class_stride = sizeof lamp;
    SplinelayPreset *written = NULL;
    SplinelayPreset *read = NULL;
    OK(splinelay_preset_create(&def, &written, &error));
    const char *text = splinelay_preset_text(written);
    OK(splinelay_preset_read(text, strlen(text), NULL, &read, &error));
    CHECK(strstr(text, "format = 2") != NULL && strcmp(splinelay_preset_text(read), text) == 0);

    const SplinelayHandle own_class = 99;
    SplinelayPresetAssets assets;
    INIT(preset_assets, assets);
    assets.meshes = &mesh.mesh, assets.mesh_count = 1;
    assets.classes = &own_class, assets.class_count = 1;
    SplinelayLayout *layout = NULL;
    SplinelayGroup panels;
    SplinelayGroup lamps;
    OK(splinelay_spline_set_preset(fence->spline, read, &assets, &error));
    OK(splinelay_spline_rebuild(fence->spline, NULL, &layout, &error));
    OK(splinelay_layout_group(layout, 0, &panels, sizeof panels, &error));
    OK(splinelay_layout_group(layout, 1, &lamps, sizeof lamps, &error));
    CHECK(panels.source == SPLINELAY_SOURCE_LAYER && panels.mesh == fence->mesh);
    CHECK(lamps.source == SPLINELAY_SOURCE_ACTOR_ROW && lamps.asset == own_class);
    splinelay_layout_free(layout);
    splinelay_preset_free(read);
    splinelay_preset_free(written);
}

void test_presets(void) {
    Fence fence = fence_create(NULL);
    test_dagor_class(&fence);
    test_text(&fence);
    fence_free(&fence);
}
