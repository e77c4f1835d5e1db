// Hulls, slabs and rays.
#include <stdlib.h>

#include "parts.h"

void part_hulls(const Stage *stage, const char *input) {
    Style *style = style_read(stage, input);
    uint32_t warning_count = 0;
    for (uint32_t m = 0; m < style->def.mesh_count; ++m) {
        const SplinelayMesh *mesh = style->meshes[m];
        SplinelayTransform transform;
        SplinelayBounds bounds;
        heading("mesh", m);
        OK(splinelay_mesh_to_piece(mesh, &transform, &bounds, &error));
        PUT(transform);
        PUT(bounds);
        for (uint32_t w = 0; w < splinelay_mesh_warning_count(mesh); ++w, ++warning_count) {
            SplinelayWarning warning;
            OK(splinelay_mesh_warning(mesh, w, &warning, sizeof warning, &error));
            put_warning(&warning);
        }
        // Each collider, for sight and for collision, whole and simplified.
        for (uint32_t way = 0; way < 12; ++way) {
            SplinelayHullsDef def;
            SplinelayHulls *hulls = NULL;
            INIT(hulls_def, def);
            def.against = way % 2;
            def.max_vertices = way / 2 % 2 == 0 ? 255 : 8;
            OK(splinelay_mesh_hulls(mesh, way / 4, &def, &hulls, &error));
            CHECK(put_hulls(hulls) > 0);
        }
    }
    CHECK(warning_count > 0);
    style_free(style);
}

// Slabs are slow to make, and the long path adds nothing.
#define FIRST_SHORT_PATH PATH_RING

void part_slabs(const Stage *stage, const char *input) {
    Style *style = style_read(stage, input);
    for (PathKind kind = FIRST_SHORT_PATH; kind < PATH_KIND_COUNT; ++kind) {
        const Path path = path_of(stage, kind);
        SplinelaySpline *spline = spline_create(stage, &path, style);
        SplinelayLayout *layout = rebuild(spline);
        SplinelayGeometry *geometry = geometry_create(stage, layout, SPLINELAY_CONTENTS_MERGED, NULL);
        CHECK(splinelay_geometry_chunk_count(geometry) >= style->def.layer_count + style->def.loft_count);
        for (uint32_t c = 0; c < splinelay_geometry_chunk_count(geometry); ++c) {
            SplinelayHullsDef def;
            SplinelayHulls *slabs = NULL;
            INIT(hulls_def, def);
            def.tolerance = 6;
            def.max_slabs = 6;
            def.max_vertices = kind == PATH_RING ? 12 : 255;
            heading("chunk", c);
            OK(splinelay_geometry_hulls(geometry, c, &def, &slabs, &error));
            CHECK(put_hulls(slabs) > 0);
        }
        splinelay_geometry_free(geometry);
        splinelay_layout_free(layout);
        splinelay_spline_free(spline);
    }
    style_free(style);
}

// Half of the rays slant. The others run along an axis on a grid, where they meet edges and several things at once.
static SplinelayRay draw_ray(const Stage *stage, uint32_t *seed, uint32_t index) {
    int from[3] = {0};
    int to[3] = {0};
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const int reach = axis == 2 ? 2 : 30;
        from[axis] = to[axis] = 50 * draw(seed, -reach, reach);
        if (index % 2 == 0) {
            to[axis] = draw(seed, -50 * reach, 50 * reach);
        } else if (index % 3 == axis) {
            to[axis] = from[axis] > 0 ? -2000 : 2000;
        }
    }
    return (SplinelayRay){stage_place(stage, from[0], from[1], from[2]), stage_place(stage, to[0], to[1], to[2])};
}

void part_rays(const Stage *stage, const char *input) {
    enum { RAY_COUNT = 2000, LAYOUT_COUNT = PATH_KIND_COUNT - FIRST_SHORT_PATH };
    Style *style = style_read(stage, input);
    SplinelayLayout *layouts[LAYOUT_COUNT];
    for (uint32_t i = 0; i < LAYOUT_COUNT; ++i) {
        const Path path = path_of(stage, FIRST_SHORT_PATH + i);
        SplinelaySpline *spline = spline_create(stage, &path, style);
        layouts[i] = rebuild(spline);
        splinelay_spline_free(spline);
    }
    SplinelayRayTarget *target = NULL;
    OK(splinelay_ray_target_create(stage->world, (const SplinelayLayout *const *)layouts, LAYOUT_COUNT, NULL, NULL,
                                   &target, &error));

    SplinelayRay *rays = room_for(RAY_COUNT, sizeof *rays);
    SplinelayRayHit *hits = room_for(RAY_COUNT, sizeof *hits);
    uint32_t seed = 1;
    for (uint32_t i = 0; i < RAY_COUNT; ++i) {
        rays[i] = draw_ray(stage, &seed, i);
    }
    for (SplinelayAgainst against = 0; against < 2; ++against) {
        Makers makers = {{0}};
        OK(splinelay_raycast(target, against, rays, RAY_COUNT, hits, sizeof *hits, &error));
        for (uint32_t i = 0; i < RAY_COUNT; ++i) {
            heading("ray", i);
            PUT(hits[i]);
            add_maker(hits[i].is_hit ? &makers : NULL, hits[i].key.source, hits[i].source_index);
        }
        CHECK(are_all_of(&makers, style));
    }
    free(hits);
    free(rays);
    splinelay_ray_target_free(target);
    for (uint32_t i = 0; i < LAYOUT_COUNT; ++i) {
        splinelay_layout_free(layouts[i]);
    }
    style_free(style);
}
