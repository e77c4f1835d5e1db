// Hulls go in and come out, and rays name what they hit.
#include <math.h>
#include <string.h>

#include "fixture.h"

// The fence's mesh, with a tent 40 high to collide with and one 20 high, wrongly named, to see.
static SplinelayMesh *with_levels(const Fence *fence) {
    static const float tents[2][6][3] = {
        {{-50, -10, 0}, {-50, 10, 0}, {-50, 0, 40}, {50, -10, 0}, {50, 10, 0}, {50, 0, 40}},
        {{-50, -10, 0}, {-50, 10, 0}, {-50, 0, 20}, {50, -10, 0}, {50, 10, 0}, {50, 0, 20}}};
    SplinelayMeshHull hulls[2];
    for (int i = 0; i < 2; i++) {
        INIT(mesh_hull, hulls[i]);
        hulls[i].vertex_count = 6;
        hulls[i].positions.data = tents[i][0];
    }
    hulls[1].is_sight = 1;
    hulls[1].name = "tent";
    SplinelayMeshPart part;
    INIT(mesh_part, part);
    part.vertex_count = 6;
    part.positions.data = tents[0][0];
    SplinelayMeshDef def;
    INIT(mesh_def, def);
    def.parts = &part;
    def.part_count = 1;
    def.part_stride = sizeof part;
    def.hulls = hulls;
    def.hull_count = 2;
    def.hull_stride = sizeof hulls[0];
    SplinelayMesh *mesh = NULL;
    hulls[0].vertex_count = 0;
    INVALID(splinelay_mesh_create(fence->world, &def, &mesh, &error), "def.hulls[0].positions");
    hulls[0].vertex_count = 6;
    OK(splinelay_mesh_create(fence->world, &def, &mesh, &error));
    return mesh;
}

static void a_mesh_gives_its_hulls_and_warnings(const SplinelayMesh *mesh) {
    SplinelayWarning warning;
    CHECK(splinelay_mesh_has_sight_levels(mesh) && splinelay_mesh_warning_count(mesh) == 1);
    OK(splinelay_mesh_warning(mesh, 0, &warning, sizeof warning, &error));
    CHECK(warning.source == SPLINELAY_SOURCE_HULL && warning.source_index == 1 &&
          strcmp(warning.code, "sight_name") == 0);

    SplinelayHulls *hulls = NULL;
    SplinelayHull hull;
    OK(splinelay_mesh_hulls(mesh, SPLINELAY_COLLIDER_HULLS, NULL, &hulls, &error));
    OK(splinelay_hulls_hull(hulls, 0, &hull, sizeof hull, &error));
    CHECK(splinelay_hulls_count(hulls) == 1 && splinelay_hulls_deviation(hulls) == 0);
    CHECK(hull.is_convex && !hull.is_sight && hull.level == 1 && hull.vertex_count == 6 && hull.index_count == 24);
    INVALID(splinelay_hulls_hull(hulls, 1, &hull, sizeof hull, &error), "hull_index");
    splinelay_hulls_free(hulls);

    SplinelayHullsDef def;
    INIT(hulls_def, def);
    def.tolerance = NAN;
    INVALID(splinelay_mesh_hulls(mesh, SPLINELAY_COLLIDER_HULLS, &def, &hulls, &error), "def.tolerance");
}

static void a_chunk_gives_its_slabs(const Fence *fence, const SplinelayLayout *layout) {
    SplinelayGeometry *geometry = NULL;
    SplinelayHulls *slabs = NULL;
    OK(splinelay_geometry_create(fence->world, layout, NULL, NULL, NULL, &geometry, &error));
    INVALID(splinelay_geometry_hulls(geometry, 1, NULL, &slabs, &error), "chunk_index");
    OK(splinelay_geometry_hulls(geometry, 0, NULL, &slabs, &error));
    splinelay_geometry_free(geometry);
    CHECK(splinelay_hulls_count(slabs) == 10);
    splinelay_hulls_free(slabs);
}

static void rays_hit_without_allocating(const SplinelayRayTarget *target) {
    SplinelayRay rays[2] = {{{350, 0, 100}, {350, 0, -100}}, {{350, 50, 100}, {350, 50, -100}}};
    SplinelayRayHit hits[2];
    const size_t allocations = allocation_count();
    OK(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, rays, 2, hits, sizeof hits[0], &error));
    CHECK(hits[0].is_hit && fabs(hits[0].distance - 80) < 1e-3 && hits[0].piece_index == 3 && hits[0].key.ordinal == 3);
    CHECK(!hits[1].is_hit && hits[1].distance == 0);
    OK(splinelay_raycast(target, SPLINELAY_AGAINST_COLLISION, rays, 1, hits, sizeof hits[0], &error));
    CHECK(fabs(hits[0].position.z - 40) < 1e-3 && allocation_count() == allocations);
    // As a later release's header may have it.
    struct {
        SplinelayRayHit hit;
        uint64_t later;
    } longer[2] = {{.later = 9}, {.later = 9}};
    rays[1] = rays[0];
    OK(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, rays, 2, &longer[0].hit, sizeof longer[0], &error));
    CHECK(longer[1].hit.piece_index == 3 && longer[1].hit.key.source == SPLINELAY_SOURCE_LAYER && longer[1].later == 0);
    INVALID(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, rays, 1, hits, 8, &error), "hits.size");
    OK(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, NULL, 0, NULL, sizeof hits[0], &error));
    INVALID(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, rays, 1, NULL, sizeof hits[0], &error), "hits");
    INVALID(splinelay_raycast(target, 2, rays, 1, hits, sizeof hits[0], &error), "against");
    rays[1].to.x = INFINITY;
    INVALID(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, rays, 2, hits, sizeof hits[0], &error), "rays[1]");
}

void test_collision(void) {
    Fence fence = fence_create(NULL);
    SplinelayMesh *mesh = with_levels(&fence);
    a_mesh_gives_its_hulls_and_warnings(mesh);
    fence.layer.mesh = mesh;
    fence.layer.mode = SPLINELAY_LAYER_MODE_CURVE;
    SplinelayLayout *layout = fence_rebuild(&fence);
    a_chunk_gives_its_slabs(&fence, layout);

    const SplinelayLayout *layouts[2] = {layout, NULL};
    SplinelayRayTarget *first = NULL;
    SplinelayRayTarget *second = NULL;
    INVALID(splinelay_ray_target_create(fence.world, layouts, 2, NULL, NULL, &first, &error), "layouts[1]");
    OK(splinelay_ray_target_create(fence.world, layouts, 1, NULL, NULL, &first, &error));
    OK(splinelay_ray_target_create(fence.world, layouts, 1, first, NULL, &second, &error));
    // A target outlives all that it was made from.
    splinelay_ray_target_free(first);
    splinelay_layout_free(layout);
    splinelay_mesh_free(mesh);
    fence_free(&fence);
    rays_hit_without_allocating(second);
    splinelay_ray_target_free(second);
}
