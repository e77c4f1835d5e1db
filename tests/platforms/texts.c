// Presets, Dagor classes and refusals.
#include <stdlib.h>
#include <string.h>

#include "parts.h"

// Each style is read in its own part. Here they are written.
void part_preset(const Stage *stage, const char *input) {
    static const char *const INPUTS[] = {"random.toml", "pieces.toml", "zones.toml", "lofts.toml", "denormals.toml"};
    (void)input;
    for (uint32_t i = 0; i < COUNT(INPUTS); ++i) {
        Style *style = style_read(stage, INPUTS[i]);
        SplinelayPreset *written = NULL;
        OK(splinelay_preset_create(&style->def, &written, &error));
        CHECK(strstr(splinelay_preset_text(written), "[[l") != NULL);
        PUT_TEXT(splinelay_preset_text(written));
        splinelay_preset_free(written);
        style_free(style);
    }
}

static uint32_t read_include(void *user, const char *path, const void **bytes, size_t *byte_count) {
    static const char PROFILE[] = "pt:p2=-2.1,0; pt:p2=0,0.13; pt:p2=2.1,0; unheardOf:i=1";
    (void)user;
    PUT_TEXT(path);
    *bytes = PROFILE;
    *byte_count = strlen(PROFILE);
    return 1;
}

static SplinelayPresetReadDef dagor_def(const char *name) {
    SplinelayPresetReadDef def;
    INIT(preset_read_def, def);
    def.format = SPLINELAY_PRESET_FORMAT_DAGOR;
    def.name = name;
    def.read_include = read_include;
    return def;
}

static SplinelayPreset *read_class(const char *input, const char *name) {
    const Bytes text = read_input(input);
    const SplinelayPresetReadDef def = dagor_def(name);
    SplinelayPreset *preset = NULL;
    OK(splinelay_preset_read(text.data, text.count, &def, &preset, &error));
    free(text.data);
    CHECK(splinelay_preset_warning_count(preset) > 0);
    for (uint32_t i = 0; i < splinelay_preset_warning_count(preset); ++i) {
        SplinelayWarning warning;
        OK(splinelay_preset_warning(preset, i, &warning, sizeof warning, &error));
        put_warning(&warning);
    }
    return preset;
}

void part_dagor(const Stage *stage, const char *input) {
    // Paths mean the same on every platform.
    splinelay_preset_free(read_class(input, "C:\\game\\styles\\road.spline.blk"));
    splinelay_preset_free(read_class(input, "/game/styles/road.spline.blk"));
    Style *style = style_of(stage, read_class(input, "styles/road.spline.blk"));
    PUT_TEXT(splinelay_preset_text(style->preset));
    put_along_each_path(stage, style, SPLINELAY_CONTENTS_SEGMENTS);
    style_free(style);
}

static void put_refusal(SplinelayStatus status) {
    CHECK(status == SPLINELAY_STATUS_INVALID);
    PUT_TEXT(error.field);
    PUT_TEXT(error.message);
}

// Most have a number that 32 bits cannot hold.
void part_errors(const Stage *stage, const char *input) {
    static const char *const PRESETS[] = {
        "[[layers]]\nspaceing = 1",
        "[[layers]]\nscale = 1.2345678901234567e300",
        "[[layers]]\nmax_pieces = 4294967297",
        "[[layers]]\nevery = 4294967297",
        "[[lofts]]\nprofile = [[0, 0], [1, 0]]\nsubdivisions = 4294967295",
        "format = 4294967297",
    };
    static const char *const MAPS[] = {
        "{ { patchDef2 { a ( 4294967299 3 0 0 0 ) ( ) } } }",
        "{ { patchDef3 { a ( 3 3 4294967297 1 0 0 0 ) ( ) } } }",
    };
    static const char CLASS[] = "loft{ shapeSubdivCount:i=4294967297; minStep:r=x }";
    SplinelayPreset *preset = NULL;
    SplinelayMap *map = NULL;
    (void)input;
    for (uint32_t i = 0; i < COUNT(PRESETS); ++i) {
        put_refusal(splinelay_preset_read(PRESETS[i], strlen(PRESETS[i]), NULL, &preset, &error));
    }
    for (uint32_t i = 0; i < COUNT(MAPS); ++i) {
        put_refusal(splinelay_map_read(stage->world, MAPS[i], strlen(MAPS[i]), NULL, &map, &error));
    }
    const SplinelayPresetReadDef def = dagor_def("a\\b/é.blk");
    put_refusal(splinelay_preset_read(CLASS, strlen(CLASS), &def, &preset, &error));
}

// Each would need far more than 32 bits can count. The message is left out: it has the size of our records.
void part_budget(const Stage *stage, const char *input) {
    static const char *const PRESETS[] = {
        "layers = [{ mesh = 'tube', mode = 'line', step = 0.1, max_pieces = 4294967295 }]",
        "layers = [{ mesh = 'tube', length = 0.7, max_pieces = 4294967295 }]",
        "actors = [{ class = 'Lamp', step = 1, max_pieces = 4294967295 }]",
        "lofts = [{ profile = [[0, 0], [1, 0]], max_step = 1, subdivisions = 4096, max_rings = 4294967295 }]",
    };
    (void)input;
    Path path = path_of(stage, PATH_SQUARE);
    path.points[1].position = stage_place(stage, 1 << 29, 0, 0);
    for (uint32_t i = 0; i < COUNT(PRESETS); ++i) {
        SplinelayPreset *preset = NULL;
        OK(splinelay_preset_read(PRESETS[i], strlen(PRESETS[i]), NULL, &preset, &error));
        Style *style = style_of(stage, preset);
        SplinelaySpline *spline = spline_create(stage, &path, style);
        CHECK(splinelay_spline_rebuild(spline, NULL, NULL, &error) == SPLINELAY_STATUS_OVER_BUDGET);
        PUT_TEXT(error.field);
        splinelay_spline_free(spline);
        style_free(style);
    }
}
