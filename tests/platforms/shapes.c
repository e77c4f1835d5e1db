// The steps of a shape stack, and pasted splines.
#include <stdlib.h>

#include "parts.h"

static void put_shape(const SplinelayShape *shape) {
    SplinelayTransform transform;
    OK(splinelay_shape_transform(shape, &transform, &error));
    PUT(transform);
    PUT_NUMBER(splinelay_shape_is_closed(shape));
    CHECK(splinelay_shape_point_count(shape) > 1);
    for (uint32_t i = 0; i < splinelay_shape_point_count(shape); ++i) {
        SplinelayPoint point;
        OK(splinelay_shape_point(shape, i, &point, sizeof point, &error));
        PUT(point);
    }
    for (uint32_t i = 0; i < splinelay_shape_warning_count(shape); ++i) {
        SplinelayWarning warning;
        OK(splinelay_shape_warning(shape, i, &warning, sizeof warning, &error));
        put_warning(&warning);
    }
}

static SplinelayShape *shape_of(const Stage *stage, PathKind kind) {
    Path path = path_of(stage, kind);
    // A spline that jumps cannot be resampled.
    for (uint32_t i = 0; i < path.count; ++i) {
        if (path.points[i].type == SPLINELAY_POINT_TYPE_CONSTANT) {
            path.points[i].type = SPLINELAY_POINT_TYPE_LINEAR;
        }
    }
    SplinelayShapeDef def;
    SplinelayShape *shape = NULL;
    INIT(shape_def, def);
    def.closed = path.settings.closed;
    def.transform = path.settings.transform;
    def.points = path.points, def.point_count = path.count, def.point_stride = sizeof *path.points;
    OK(splinelay_shape_create(stage->world, &def, &shape, &error));
    return shape;
}

// Runs a kind with its defaults, and then with each flag turned over, and each angle changed.
static void run_kind(const Stage *stage, const SplinelayShape *shape, uint32_t index,
                     const SplinelayShapeStepKind *kind) {
    for (uint32_t p = 0; p <= kind->parameter_count; ++p) {
        double value = 33.3;
        SplinelayShapeStepSetting setting = {NULL, &value, 1};
        SplinelayShapeStep step;
        INIT(shape_step, step);
        step.kind = kind->name;
        if (p > 0) {
            SplinelayShapeStepParameter parameter;
            OK(splinelay_shape_step_parameter(index, p - 1, &parameter, sizeof parameter, &error));
            if (parameter.unit == SPLINELAY_PARAMETER_UNIT_FLAG) {
                value = parameter.defaults[0] == 0;
            } else if (parameter.unit != SPLINELAY_PARAMETER_UNIT_ANGLE) {
                continue;
            }
            setting.name = parameter.name;
            step.settings = &setting, step.setting_count = 1;
        }
        SplinelayShape *result = NULL;
        heading(kind->name, p);
        OK(splinelay_shape_run(shape, &step, 1, sizeof step, stage->level, &result, &error));
        put_shape(result);
        splinelay_shape_free(result);
    }
}

void part_steps(const Stage *stage, const char *input) {
    (void)input;
    CHECK(splinelay_shape_step_kind_count() >= 14);
    for (PathKind path = 0; path < PATH_KIND_COUNT; ++path) {
        SplinelayShape *shape = shape_of(stage, path);
        for (uint32_t k = 0; k < splinelay_shape_step_kind_count(); ++k) {
            SplinelayShapeStepKind kind;
            OK(splinelay_shape_step_kind(k, &kind, sizeof kind, &error));
            if (path == 0 || !kind.is_generator) {
                run_kind(stage, shape, k, &kind);
            }
        }
        splinelay_shape_free(shape);
    }
}

void part_clipboard(const Stage *stage, const char *input) {
    const Bytes text = read_input(input);
    SplinelayClipboard *clipboard = NULL;
    OK(splinelay_clipboard_read(stage->world, text.data, text.count, &clipboard, &error));
    free(text.data);
    SplinelayShape *pasted = NULL;
    SplinelayWarning warning;
    OK(splinelay_clipboard_shape(clipboard, 0, &pasted, &error));
    OK(splinelay_clipboard_warning(clipboard, 0, &warning, sizeof warning, &error));
    PUT_TEXT(splinelay_clipboard_shape_name(clipboard, 0));
    put_warning(&warning);
    put_shape(pasted);

    const Path path = path_of(stage, PATH_WINDING);
    SplinelayShape *ring = shape_of(stage, PATH_RING);
    SplinelayShape *copy = NULL;
    SplinelayShape *aligned = NULL;
    OK(splinelay_shape_copy(pasted, &path.settings.transform, &copy, &error));
    OK(splinelay_shape_align_end(pasted, ring, &aligned, &error));
    put_shape(copy);
    put_shape(aligned);
    splinelay_shape_free(aligned);
    splinelay_shape_free(copy);
    splinelay_shape_free(ring);
    splinelay_shape_free(pasted);
    splinelay_clipboard_free(clipboard);
}
