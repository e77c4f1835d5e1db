#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

#include "float_mode.h"

double stage_length(const Stage *stage, int length) {
    return stage->is_unreal ? length : length / 128.0;
}

SplinelayVec3 stage_place(const Stage *stage, int forward, int right, int up) {
    const int y = stage->is_unreal ? right : up;
    const int z = stage->is_unreal ? up : right;
    return (SplinelayVec3){stage_length(stage, forward), stage_length(stage, y), stage_length(stage, z)};
}

int draw(uint32_t *state, int least, int most) {
    *state = *state * 1664525U + 1013904223U;
    return least + (int)((*state >> 8) % (uint32_t)(most - least + 1));
}

Bytes read_input(const char *name) {
    enum { MOST = 1 << 16 };
    char path[128];
    snprintf(path, sizeof path, "tests/platforms/inputs/%s", name);
    FILE *file = fopen(path, "rb");
    check(file != NULL, path, __FILE__, __LINE__);
    Bytes bytes = {room_for(MOST, 1), 0};
    bytes.count = fread(bytes.data, 1, MOST, file);
    CHECK(bytes.count < MOST);
    fclose(file);
    return bytes;
}

typedef struct Batch {
    const Stage *stage;
    const SplinelayGroundRay *rays;
    SplinelayGroundHit *hits;
    uint32_t count;
} Batch;

// From -1 to 1 and back in each period, in arcs of parabolas.
static double wave(double at, double period, double *slope) {
    const double turns = at / period + 4096;
    const double phase = 2 * (turns - (double)(int64_t)turns) - 1;
    const double rest = 1 - (phase < 0 ? -phase : phase);
    *slope = 8 * (2 * rest - 1) / period;
    return 4 * phase * rest;
}

static void trace_hills(void *user) {
    const Batch *batch = user;
    const int is_unreal = batch->stage->is_unreal;
    const double unit = stage_length(batch->stage, 1);
    for (uint32_t i = 0; i < batch->count; ++i) {
        const SplinelayVec3 from = batch->rays[i].origin;
        const double x = from.x / unit;
        const double y = (is_unreal ? from.y : from.z) / unit;
        double along = 0;
        double across = 0;
        const double height = 90 * wave(x, 2900, &along) + 60 * wave(y, 1700, &across);
        SplinelayGroundHit *hit = &batch->hits[i];
        if (x > 1000 && x < 1200) {
            hit->result = SPLINELAY_TRACE_RESULT_NOT_LOADED;
        } else if (y < 1500 || y > 1700) {
            hit->result = SPLINELAY_TRACE_RESULT_HIT;
            hit->distance = (is_unreal ? from.z : from.y) - height * unit;
            hit->normal = (SplinelayVec3){-90 * along, is_unreal ? -60 * across : 1, is_unreal ? 1 : -60 * across};
        }
    }
}

static void trace(void *user, SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay *rays,
                  SplinelayGroundHit *hits, uint32_t count) {
    PUT(on);
    PUT(mask);
    PUT_ARRAY(rays, count);
    Batch batch = {user, rays, hits, count};
    float_mode_suspend(trace_hills, &batch);
}

Stage stage_create(SplinelayWorldDef def, int is_unreal) {
    // The trace needs only the axes, and for as long as the level lives.
    static Stage axes[2] = {{NULL, 0, NULL}, {NULL, 1, NULL}};
    Stage stage = axes[is_unreal];
    if (!is_unreal) {
        def.right = SPLINELAY_AXIS_Z;
        def.up = SPLINELAY_AXIS_Y;
        def.centimetres_per_unit = 100;
        def.winding = SPLINELAY_WINDING_COUNTER_CLOCKWISE;
    }
    OK(splinelay_world_create(&def, &stage.world, &error));

    SplinelayLevelDef level;
    INIT(level_def, level);
    level.trace = trace;
    level.user = &axes[is_unreal];
    OK(splinelay_level_create(stage.world, &level, &stage.level, &error));
    return stage;
}

void stage_free(Stage *stage) {
    splinelay_level_free(stage->level);
    splinelay_world_free(stage->world);
}

Style *style_of(const Stage *stage, SplinelayPreset *preset) {
    Style *style = room_for(1, sizeof *style);
    style->preset = preset;
    OK(splinelay_preset_def(preset, &style->def, sizeof style->def, &error));
    CHECK(style->def.mesh_count <= COUNT(style->meshes));
    for (uint32_t m = 0; m < style->def.mesh_count; ++m) {
        const SplinelayPresetMesh *named =
            (const void *)((const char *)style->def.meshes + (size_t)m * style->def.mesh_stride);
        SplinelayMeshDef def;
        INIT(mesh_def, def);
        def.handle = 100 + m;
        def.forward = named->forward;
        def.pivot = named->pivot;
        def.scale = named->scale;
        style->meshes[m] = mesh_create(stage, named->name, &def);
    }
    return style;
}

Style *style_read(const Stage *stage, const char *input) {
    const Bytes text = read_input(input);
    SplinelayPreset *preset = NULL;
    OK(splinelay_preset_read(text.data, text.count, NULL, &preset, &error));
    free(text.data);
    return style_of(stage, preset);
}

void style_free(Style *style) {
    for (uint32_t m = 0; m < style->def.mesh_count; ++m) {
        splinelay_mesh_free(style->meshes[m]);
    }
    splinelay_preset_free(style->preset);
    free(style);
}

SplinelaySpline *spline_create(const Stage *stage, const Path *path, const Style *style) {
    SplinelaySpline *spline = NULL;
    OK(splinelay_spline_create(stage->world, &spline, &error));
    OK(splinelay_spline_set_settings(spline, &path->settings, &error));
    OK(splinelay_spline_set_points(spline, path->points, path->count, sizeof *path->points, &error));
    OK(splinelay_spline_set_level(spline, stage->level, &error));
    if (style != NULL) {
        static const SplinelayHandle HANDLES[] = {1, 0x100000001U, 3, 0xfffffffffffffff0U, 5, 6, 7, 8};
        CHECK(style->def.material_count <= COUNT(HANDLES) && style->def.class_count <= COUNT(HANDLES));
        SplinelayPresetAssets assets;
        INIT(preset_assets, assets);
        assets.meshes = (const SplinelayMesh *const *)style->meshes, assets.mesh_count = style->def.mesh_count;
        assets.materials = HANDLES, assets.material_count = style->def.material_count;
        assets.classes = HANDLES, assets.class_count = style->def.class_count;
        OK(splinelay_spline_set_preset(spline, style->preset, &assets, &error));
    }
    return spline;
}

SplinelayLayout *rebuild(SplinelaySpline *spline) {
    SplinelayLayout *layout = NULL;
    OK(splinelay_spline_rebuild(spline, NULL, &layout, &error));
    return layout;
}
