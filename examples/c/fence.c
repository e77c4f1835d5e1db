// Lays 2 m fence panels along a bend, and prints where each one stands.
#include <splinelay.h>
#include <stdio.h>
#include <stdlib.h>

static SplinelayError error;

static void check(SplinelayStatus status) {
    if (status != SPLINELAY_STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

int main(void) {
    SplinelayWorld *world;
    check(splinelay_world_create(NULL, &world, &error)); // centimetres; X forward, Y right, Z up

    const SplinelayBounds bounds = {{-100, -5, 0}, {100, 5, 120}};
    SplinelayMeshDef panel_def;
    splinelay_mesh_def_init(&panel_def, sizeof panel_def);
    panel_def.bounds = &bounds;
    SplinelayMesh *panel;
    check(splinelay_mesh_create(world, &panel_def, &panel, &error));

    SplinelayLayer fence;
    splinelay_layer_init(&fence, sizeof fence);
    fence.mesh = panel;
    fence.mode = SPLINELAY_LAYER_MODE_LINE;

    SplinelayPoint points[3];
    for (int i = 0; i < 3; i++) {
        splinelay_point_init(&points[i], sizeof points[i]);
        points[i].position = (SplinelayVec3){500.0 * i, 150.0 * i * i, 0};
    }

    SplinelaySpline *spline;
    SplinelayLayout *layout;
    SplinelayRun run; // a group has a run for every 200 m; this fence has one group and one run
    check(splinelay_spline_create(world, &spline, &error));
    check(splinelay_spline_set_points(spline, points, 3, sizeof points[0], &error));
    check(splinelay_spline_set_layers(spline, &fence, 1, sizeof fence, &error));
    check(splinelay_spline_rebuild(spline, NULL, &layout, &error));
    check(splinelay_layout_run(layout, 0, 0, &run, sizeof run, &error));
    for (const SplinelayInstance *it = run.instances; it < run.instances + run.count; it++)
        printf("panel %u at %.1f, %.1f\n", it->ordinal, run.origin.x + it->position[0], run.origin.y + it->position[1]);

    splinelay_layout_free(layout);
    splinelay_spline_free(spline);
    splinelay_mesh_free(panel);
    splinelay_world_free(world);
}
