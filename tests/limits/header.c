// The limits as the C header meets them. The large inputs are pages of zeros, which a quick refusal never touches.
#include <splinelay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INIT(name, variable) splinelay_##name##_init(&(variable), sizeof(variable))

enum { MIB = 1 << 20, ZERO_BYTES = 600 * MIB };

static SplinelayError error;
static int failures;

// `limit` is part of the message, or null if the call must succeed.
static void expect(const char *what, SplinelayStatus status, const char *limit) {
    int is_refused = status == SPLINELAY_STATUS_INVALID && limit && strstr(error.message, limit);
    if (limit ? !is_refused : status != SPLINELAY_STATUS_OK) {
        printf("FAILED %s: status %u: %s\n", what, status, error.message);
        failures++;
    }
}

static SplinelayStatus make_mesh(SplinelayWorld *world, const SplinelayMeshPart *part, SplinelayMesh **mesh) {
    SplinelayMeshDef def;
    INIT(mesh_def, def);
    def.parts = part;
    def.part_count = 1;
    def.part_stride = sizeof *part;
    return splinelay_mesh_create(world, &def, mesh, &error);
}

static SplinelayMesh *try_meshes(SplinelayWorld *world, const void *zeros) {
    static const float corners[] = {0, 0, 0, 100, 0, 0, 0, 100, 100};
    SplinelayMesh *mesh = NULL;
    SplinelayMeshPart part;
    INIT(mesh_part, part);
    part.positions.data = zeros;
    part.vertex_count = 50000001;
    expect("a part's vertices", make_mesh(world, &part, &mesh), "50000000");
    part.positions.data = corners;
    part.vertex_count = 3;
    part.indices = zeros;
    part.index_count = 150000003;
    expect("a part's triangles", make_mesh(world, &part, &mesh), "50000000");
    part.indices = NULL;
    expect("a triangle", make_mesh(world, &part, &mesh), NULL);

    SplinelayHulls *hulls = NULL;
    SplinelayHullsDef def;
    INIT(hulls_def, def);
    def.max_slabs = 65537;
    expect("slabs", splinelay_mesh_hulls(mesh, SPLINELAY_COLLIDER_HULLS, &def, &hulls, &error), "65536");
    def.max_slabs = 65536;
    expect("the most slabs", splinelay_mesh_hulls(mesh, SPLINELAY_COLLIDER_HULLS, &def, &hulls, &error), NULL);
    splinelay_hulls_free(hulls);
    return mesh;
}

static void try_atlases(SplinelayWorld *world, const SplinelayMesh *mesh, const void *zeros) {
    SplinelayAtlas *atlas = NULL;
    SplinelaySprite sprite;
    INIT(sprite, sprite);
    sprite.mesh = mesh;
    sprite.picture = (SplinelayPicture){16385, 1, zeros, 0};
    SplinelayAtlasDef def;
    INIT(atlas_def, def);
    def.sprites = &sprite;
    def.sprite_count = 1;
    def.sprite_stride = sizeof sprite;
    expect("a picture's side", splinelay_atlas_create(world, &def, NULL, &atlas, &error), "16384");
    sprite.picture.width = 16384;
    def.tile_size = 2049;
    expect("a tile's side", splinelay_atlas_create(world, &def, NULL, &atlas, &error), "2048");
    SplinelaySprite sprites[17];
    for (size_t index = 0; index < sizeof sprites / sizeof sprite; index++) {
        sprites[index] = sprite;
    }
    def.sprites = sprites;
    def.sprite_count = sizeof sprites / sizeof sprite;
    def.tile_size = 2048;
    expect("an atlas's side", splinelay_atlas_create(world, &def, NULL, &atlas, &error), "8192");
    def.sprite_count = 1;
    def.tile_size = 32;
    expect("the widest picture", splinelay_atlas_create(world, &def, NULL, &atlas, &error), NULL);
    splinelay_atlas_free(atlas);
}

static void try_texts(SplinelayWorld *world, const void *zeros) {
    SplinelayClipboard *clipboard = NULL;
    SplinelayMap *map = NULL;
    SplinelayPreset *preset = NULL;
    SplinelayPresetReadDef def;
    INIT(preset_read_def, def);
    expect("a paste", splinelay_clipboard_read(world, zeros, 256 * MIB + 1, &clipboard, &error), "268435456");
    expect("a map", splinelay_map_read(world, zeros, 256 * MIB + 1, NULL, &map, &error), "268435456");
    expect("a preset", splinelay_preset_read(zeros, 64 * MIB + 1, &def, &preset, &error), "67108864");
    def.format = SPLINELAY_PRESET_FORMAT_DAGOR;
    expect("a Dagor class", splinelay_preset_read(zeros, 16 * MIB + 1, &def, &preset, &error), "16777216");
}

#define EXPECT_AT_MOST(list, Item, most)                                                                               \
    expect(#list, splinelay_spline_set_##list(spline, zeros, (most) + 1, sizeof(Item), &error), #most)

static void try_lists(SplinelayWorld *world, const void *zeros) {
    SplinelaySpline *spline = NULL;
    expect("a spline", splinelay_spline_create(world, &spline, &error), NULL);
    EXPECT_AT_MOST(points, SplinelayPoint, 1000000);
    EXPECT_AT_MOST(layers, SplinelayLayer, 4096);
    EXPECT_AT_MOST(lofts, SplinelayLoft, 4096);
    EXPECT_AT_MOST(actor_rows, SplinelayActorRow, 4096);
    EXPECT_AT_MOST(zones, SplinelayZone, 1024);
    EXPECT_AT_MOST(channels, SplinelayChannel, 1024);
    EXPECT_AT_MOST(overrides, SplinelayOverride, 100000);
    splinelay_spline_free(spline);

    SplinelayShape *shape = NULL;
    SplinelayShape *result = NULL;
    SplinelayShapeStep step;
    INIT(shape_step, step);
    step.kind = "line";
    step.settings = zeros;
    step.setting_count = 65;
    expect("a shape", splinelay_shape_create(world, NULL, &shape, &error), NULL);
    expect("a step's settings", splinelay_shape_run(shape, &step, 1, sizeof step, NULL, &result, &error), "64");
    splinelay_shape_free(shape);
}

int main(void) {
    SplinelayWorld *world = NULL;
    SplinelayWorldDef def;
    INIT(world_def, def);
    def.thread_count = 257;
    expect("threads", splinelay_world_create(&def, &world, &error), "256");
    def.thread_count = 1;
    expect("a world", splinelay_world_create(&def, &world, &error), NULL);

    void *zeros = calloc(ZERO_BYTES, 1);
    SplinelayMesh *mesh = try_meshes(world, zeros);
    try_atlases(world, mesh, zeros);
    try_texts(world, zeros);
    try_lists(world, zeros);
    free(zeros);
    splinelay_mesh_free(mesh);
    splinelay_world_free(world);
    return failures != 0;
}
