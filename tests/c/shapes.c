// The shape stack, copying, aligning and pasted splines.
#include <math.h>
#include <string.h>

#include "fixture.h"

static SplinelayShapeStep step_of(const char *kind, const SplinelayShapeStepSetting *setting) {
    SplinelayShapeStep step;
    INIT(shape_step, step);
    step.kind = kind;
    step.settings = setting;
    step.setting_count = setting != NULL;
    return step;
}

static SplinelayPoint point_of(const SplinelayShape *shape, uint32_t index) {
    SplinelayPoint point;
    OK(splinelay_shape_point(shape, index, &point, sizeof point, &error));
    return point;
}

// Every kind runs with the defaults that the table gives for it.
static void test_table(const SplinelayShape *ring) {
    CHECK(splinelay_shape_step_kind_count() >= 14);
    for (uint32_t k = 0; k < splinelay_shape_step_kind_count(); ++k) {
        SplinelayShapeStepKind kind;
        SplinelayShapeStepSetting settings[64];
        OK(splinelay_shape_step_kind(k, &kind, sizeof kind, &error));
        SplinelayShapeStep step = step_of(kind.name, settings);
        for (step.setting_count = 0; step.setting_count < kind.parameter_count; ++step.setting_count) {
            SplinelayShapeStepParameter parameter;
            OK(splinelay_shape_step_parameter(k, step.setting_count, &parameter, sizeof parameter, &error));
            settings[step.setting_count] =
                (SplinelayShapeStepSetting){parameter.name, parameter.defaults, parameter.default_count};
        }
        SplinelayShape *result = NULL;
        OK(splinelay_shape_run(ring, &step, 1, sizeof step, NULL, &result, &error));
        CHECK(splinelay_shape_point_count(result) >= (strcmp(kind.name, "simplify") == 0 ? 2 : 6));
        splinelay_shape_free(result);
    }
}

static void test_pasted(const SplinelayWorld *world, const SplinelayShape *ring) {
    static const char TEXT[] = "Begin Object Name=Path\nSplineCurves=(Position=(Points=((),(OutVal=(X=300)))))\n"
                               "RelativeLocation=(Z=50)\nEnd Object";
    SplinelayClipboard *clipboard = NULL;
    INVALID(splinelay_clipboard_read(world, "hello", 5, &clipboard, &error), "");
    CHECK(strstr(error.message, "clipboard:1: holds no spline") != NULL);
    OK(splinelay_clipboard_read(world, TEXT, strlen(TEXT), &clipboard, &error));
    CHECK(strcmp(splinelay_clipboard_shape_name(clipboard, 0), "Path") == 0);
    CHECK(splinelay_clipboard_shape_count(clipboard) == 1 && splinelay_clipboard_warning_count(clipboard) == 0);
    SplinelayShape *pasted = NULL;
    SplinelayWarning warning;
    INVALID(splinelay_clipboard_warning(clipboard, 0, &warning, sizeof warning, &error), "warning_index");
    INVALID(splinelay_clipboard_shape(clipboard, 1, &pasted, &error), "shape_index");
    OK(splinelay_clipboard_shape(clipboard, 0, &pasted, &error));
    splinelay_clipboard_free(clipboard);

    SplinelayTransform origin;
    SplinelayShape *copy = NULL;
    SplinelayShape *aligned = NULL;
    OK(splinelay_shape_transform(ring, &origin, &error));
    OK(splinelay_shape_copy(pasted, &origin, &copy, &error));
    CHECK(point_of(copy, 1).position.x == 300 && point_of(copy, 1).position.z == 50);
    INVALID(splinelay_shape_align_end(ring, pasted, &aligned, &error), "");
    OK(splinelay_shape_align_end(pasted, ring, &aligned, &error));
    CHECK(fabs(point_of(aligned, 1).position.x - 1000) < 1e-9 && point_of(aligned, 1).position.z == -50);
    splinelay_shape_free(aligned);
    splinelay_shape_free(copy);
    splinelay_shape_free(pasted);
}

void test_shapes(void) {
    Fence fence = fence_create(NULL);
    double radius = -1000;
    const SplinelayShapeStepSetting setting = {"radius", &radius, 1};
    const SplinelayShapeStep steps[] = {step_of("line", NULL), step_of("ellipse", &setting)};
    SplinelayShape *empty = NULL;
    SplinelayShape *ring = NULL;
    OK(splinelay_shape_create(fence.world, NULL, &empty, &error));
    INVALID(splinelay_shape_run(empty, steps, 2, sizeof steps[0], NULL, &ring, &error), "steps[1].radius");
    CHECK(ring == NULL);
    radius = -radius;
    OK(splinelay_shape_run(empty, steps, 2, sizeof steps[0], NULL, &ring, &error));
    CHECK(splinelay_shape_is_closed(ring) && splinelay_shape_point_count(ring) == 16);
    const SplinelayPoint point = point_of(ring, 4);
    CHECK(point.size == sizeof point && point.id == 5 && point.position.y == -1000 && point.has_leave);

    SplinelayWarning warning;
    CHECK(splinelay_shape_warning_count(ring) == 1);
    OK(splinelay_shape_warning(ring, 0, &warning, sizeof warning, &error));
    CHECK(warning.source == SPLINELAY_SOURCE_SHAPE_STEP && strcmp(warning.code, "step_overwritten") == 0);

    SplinelayShapeDef def;
    SplinelayShape *drawn = NULL;
    INIT(shape_def, def);
    def.points = fence.points, def.point_count = 2, def.point_stride = sizeof fence.points[0];
    OK(splinelay_shape_create(fence.world, &def, &drawn, &error));
    CHECK(!splinelay_shape_is_closed(drawn) && point_of(drawn, 1).position.x == 1000);
    splinelay_shape_free(drawn);

    test_table(ring);
    test_pasted(fence.world, ring);
    splinelay_shape_free(ring);
    splinelay_shape_free(empty);
    fence_free(&fence);
}
