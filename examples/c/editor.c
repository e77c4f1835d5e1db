// What an editor does: generates a ring, styles it with a Dagor class, and paints a map's patch.
// Run it in the folder above `examples`.
#include <splinelay.h>
#include <stdio.h>
#include <stdlib.h>

enum { RING_POINTS = 16, MOST_NAMES = 8 };

static SplinelayError error;

static void check(SplinelayStatus status) {
    if (status != SPLINELAY_STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

// The library opens no file. These bytes last until the next call.
static const void *read_file(const char *path, size_t *byte_count) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    *byte_count = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return bytes;
}

static void give_ring(const SplinelayWorld *world, SplinelaySpline *spline) {
    const double radius[] = {5000};
    const SplinelayShapeStepSetting settings[] = {{"radius", radius, 1}};
    SplinelayShapeStep step;
    splinelay_shape_step_init(&step, sizeof step);
    step.kind = "ellipse";
    step.settings = settings;
    step.setting_count = 1;

    SplinelayShape *empty;
    SplinelayShape *ring;
    check(splinelay_shape_create(world, NULL, &empty, &error));
    check(splinelay_shape_run(empty, &step, 1, sizeof step, NULL, &ring, &error));

    SplinelayPoint points[RING_POINTS];
    for (uint32_t i = 0; i < RING_POINTS; i++)
        check(splinelay_shape_point(ring, i, &points[i], sizeof points[i], &error));
    check(splinelay_spline_set_points(spline, points, RING_POINTS, sizeof points[0], &error));

    SplinelaySplineSettings spline_settings;
    splinelay_spline_settings_init(&spline_settings, sizeof spline_settings);
    spline_settings.closed = splinelay_shape_is_closed(ring);
    check(splinelay_spline_set_settings(spline, &spline_settings, &error));
    splinelay_shape_free(ring);
    splinelay_shape_free(empty);
}

static SplinelayPreset *read_class(void) {
    SplinelayPresetReadDef how;
    splinelay_preset_read_def_init(&how, sizeof how);
    how.format = SPLINELAY_PRESET_FORMAT_DAGOR;
    how.name = "examples/styles/hill_road.spline.blk";

    size_t byte_count;
    const void *bytes = read_file(how.name, &byte_count);
    SplinelayPreset *preset;
    check(splinelay_preset_read(bytes, byte_count, &how, &preset, &error));
    return preset;
}

// A real editor looks each name up among its assets. Here every mesh is a post, and the materials are numbered.
static void give_preset(const SplinelayWorld *world, SplinelaySpline *spline, const SplinelayPreset *preset) {
    const SplinelayBounds bounds = {{-6, -6, 0}, {6, 6, 100}};
    SplinelayMeshDef post_def;
    splinelay_mesh_def_init(&post_def, sizeof post_def);
    post_def.bounds = &bounds;
    SplinelayMesh *post;
    check(splinelay_mesh_create(world, &post_def, &post, &error));

    SplinelayPresetDef def;
    check(splinelay_preset_def(preset, &def, sizeof def, &error));
    printf("the class names %u mesh and %u materials\n", def.mesh_count, def.material_count);
    const SplinelayMesh *meshes[MOST_NAMES];
    SplinelayHandle materials[MOST_NAMES];
    for (int i = 0; i < MOST_NAMES; i++) {
        meshes[i] = post;
        materials[i] = i + 1;
    }
    if (def.mesh_count > MOST_NAMES || def.material_count > MOST_NAMES)
        abort();

    SplinelayPresetAssets assets;
    splinelay_preset_assets_init(&assets, sizeof assets);
    assets.meshes = meshes;
    assets.mesh_count = def.mesh_count;
    assets.materials = materials;
    assets.material_count = def.material_count;
    check(splinelay_spline_set_preset(spline, preset, &assets, &error));
    splinelay_mesh_free(post);
}

static void paint_map(const SplinelayWorld *world) {
    size_t byte_count;
    const void *bytes = read_file("examples/terrain.map", &byte_count);
    SplinelayMap *map;
    check(splinelay_map_read(world, bytes, byte_count, NULL, &map, &error));

    SplinelayTessellation *before;
    SplinelayTessellation *after;
    const float red[4] = {1, 0, 0, 1};
    check(splinelay_map_tessellate(map, NULL, NULL, &before, &error));
    check(splinelay_map_paint(map, 0, 1, 1, red, &error)); // patch, column and row
    check(splinelay_map_tessellate(map, NULL, NULL, &after, &error));

    for (uint32_t i = 0; i < splinelay_tessellation_mesh_count(after); i++) {
        SplinelayPatchMesh shown;
        SplinelayPatchMesh mesh;
        check(splinelay_tessellation_mesh(before, i, &shown, sizeof shown, &error));
        check(splinelay_tessellation_mesh(after, i, &mesh, sizeof mesh, &error));
        if (mesh.hash != shown.hash)
            printf("upload patch %u again\n", i);
    }
    splinelay_tessellation_free(before);
    splinelay_tessellation_free(after);
    splinelay_map_free(map);
}

int main(void) {
    SplinelayWorld *world;
    SplinelaySpline *spline;
    SplinelayLayout *layout;
    check(splinelay_world_create(NULL, &world, &error));
    check(splinelay_spline_create(world, &spline, &error));

    give_ring(world, spline);
    SplinelayPreset *preset = read_class();
    give_preset(world, spline, preset);
    splinelay_preset_free(preset);
    check(splinelay_spline_rebuild(spline, NULL, &layout, &error));
    printf("the ring is %.2f m long, with %u groups of markers\n", splinelay_layout_length(layout) / 100,
           splinelay_layout_group_count(layout));
    paint_map(world);

    splinelay_layout_free(layout);
    splinelay_spline_free(spline);
    splinelay_world_free(world);
}
