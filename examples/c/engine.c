// What an engine does with a spline: lays a road and its posts on the ground, follows an edit, bakes the road's
// triangles, takes hulls for physics, and casts a ray. The host is in metres with Y up.
#include <splinelay.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINT_COUNT = 12 };

static SplinelayError error;

static void check(SplinelayStatus status) {
    if (status != SPLINELAY_STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static SplinelayWorld *create_world(void) {
    SplinelayWorldDef def;
    splinelay_world_def_init(&def, sizeof def);
    def.right = SPLINELAY_AXIS_Z;
    def.up = SPLINELAY_AXIS_Y;
    def.centimetres_per_unit = 100;
    SplinelayWorld *world;
    check(splinelay_world_create(&def, &world, &error));
    return world;
}

// The terrain is a plane at a height of zero.
static void trace(void *user, SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay *rays,
                  SplinelayGroundHit *hits, uint32_t count) {
    (void)user, (void)on, (void)mask;
    for (uint32_t i = 0; i < count; i++) {
        if (rays[i].origin.y >= 0 && rays[i].origin.y <= rays[i].length) {
            hits[i].result = SPLINELAY_TRACE_RESULT_HIT;
            hits[i].distance = rays[i].origin.y;
        }
    }
}

static void put_in_level(const SplinelayWorld *world, SplinelaySpline *spline) {
    SplinelayLevelDef def;
    splinelay_level_def_init(&def, sizeof def);
    def.trace = trace;
    SplinelayLevel *level;
    check(splinelay_level_create(world, &def, &level, &error));
    check(splinelay_spline_set_level(spline, level, &error));
    splinelay_level_free(level); // the spline keeps it alive
}

// Style settings are in centimetres with Z up, whatever the host's axes.
static void set_style(const SplinelayWorld *world, SplinelaySpline *spline) {
    SplinelayProfilePoint profile[2];
    for (int i = 0; i < 2; i++) {
        splinelay_profile_point_init(&profile[i], sizeof profile[i]);
        profile[i].position.side = i ? 400 : -400;
    }
    SplinelayLoft road;
    splinelay_loft_init(&road, sizeof road);
    road.profile = profile;
    road.profile_count = 2;
    road.profile_stride = sizeof profile[0];
    check(splinelay_spline_set_lofts(spline, &road, 1, sizeof road, &error));

    const SplinelayBounds bounds = {{-0.1, 0, -0.1}, {0.1, 1, 0.1}};
    SplinelayMeshDef post_def;
    splinelay_mesh_def_init(&post_def, sizeof post_def);
    post_def.bounds = &bounds;
    SplinelayMesh *post;
    check(splinelay_mesh_create(world, &post_def, &post, &error));

    SplinelayGround ground;
    splinelay_ground_init(&ground, sizeof ground);
    SplinelayLayer posts;
    splinelay_layer_init(&posts, sizeof posts);
    posts.mesh = post;
    posts.mode = SPLINELAY_LAYER_MODE_LINE;
    posts.restart = SPLINELAY_RESTART_POINT;
    posts.step = 500;
    posts.offset.y = 450;
    posts.ground = &ground;
    check(splinelay_spline_set_layers(spline, &posts, 1, sizeof posts, &error));
    splinelay_mesh_free(post);
}

static void list_groups(const SplinelayLayout *layout) {
    for (uint32_t g = 0; g < splinelay_layout_group_count(layout); g++) {
        SplinelayGroup group;
        check(splinelay_layout_group(layout, g, &group, sizeof group, &error));
        printf("layer %u: %u pieces in %u runs\n", group.source_index, group.piece_count, group.run_count);
    }
}

static SplinelayLayout *move_point(SplinelaySpline *spline, SplinelayPoint *points) {
    SplinelayLayout *layout;
    points[5].position.z += 3;
    check(splinelay_spline_edit_points(spline, 5, 1, &points[5], 1, sizeof points[5], &error));
    check(splinelay_spline_rebuild(spline, NULL, &layout, &error));
    for (uint32_t i = 0; i < splinelay_layout_change_count(layout); i++) {
        SplinelayChange change;
        check(splinelay_layout_change(layout, i, &change, sizeof change, &error));
        if (change.kind == SPLINELAY_CHANGE_KIND_RUN_CHANGED) {
            SplinelayRun run;
            check(splinelay_layout_change_run(layout, i, &run, sizeof run, &error));
            printf("after point %u: upload %u pieces from %u\n", (unsigned)run.section, change.count, change.first);
        }
    }
    return layout;
}

typedef struct Vertex {
    float position[3], normal[3], uv[2];
} Vertex;

static void bake_chunk(const SplinelayGeometry *geometry, uint32_t chunk_index) {
    SplinelayPrimitive primitive;
    check(splinelay_geometry_primitive(geometry, chunk_index, 0, &primitive, sizeof primitive, &error));
    Vertex *vertices = calloc(primitive.vertex_count, sizeof *vertices);
    uint32_t *indices = calloc(primitive.index_count, sizeof *indices);
    if (!vertices || !indices)
        abort();

    SplinelayPrimitiveBuffers buffers;
    splinelay_primitive_buffers_init(&buffers, sizeof buffers);
    buffers.chunk_index = chunk_index;
    buffers.vertex_capacity = primitive.vertex_count;
    buffers.index_capacity = primitive.index_count;
    buffers.positions = (SplinelayAttributeBuffer){vertices->position, sizeof *vertices};
    buffers.normals = (SplinelayAttributeBuffer){vertices->normal, sizeof *vertices};
    buffers.uv_sets[0] = (SplinelayAttributeBuffer){vertices->uv, sizeof *vertices};
    buffers.indices = indices;
    check(splinelay_geometry_write(geometry, &buffers, 1, sizeof buffers, NULL, &error));

    printf("the road is %.1f m wide, and its normal's Y is %.1f\n", vertices[1].position[2] - vertices[0].position[2],
           vertices[0].normal[1]);
    free(vertices);
    free(indices);
}

static void take_hulls(const SplinelayLayout *layout, const SplinelayGeometry *geometry, uint32_t chunk_index) {
    SplinelayGroup group;
    check(splinelay_layout_group(layout, 0, &group, sizeof group, &error));

    SplinelayHulls *hulls; // shared by a group's instances
    SplinelayHulls *slabs; // of a chunk, from its origin
    check(splinelay_mesh_hulls(group.mesh, group.collider, NULL, &hulls, &error));
    check(splinelay_geometry_hulls(geometry, chunk_index, NULL, &slabs, &error));

    printf("a post has %u hull, and the road has %s\n", splinelay_hulls_count(hulls),
           splinelay_hulls_count(slabs) ? "slabs" : "none");
    splinelay_hulls_free(hulls);
    splinelay_hulls_free(slabs);
}

static void cast_ray(const SplinelayWorld *world, const SplinelayLayout *layout) {
    SplinelayRayTarget *target;
    check(splinelay_ray_target_create(world, &layout, 1, NULL, NULL, &target, &error));
    const SplinelayRay ray = {{10, 20, 4.5}, {10, -20, 4.5}};
    SplinelayRayHit hit;
    check(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, &ray, 1, &hit, sizeof hit, &error));
    if (hit.is_hit)
        printf("the ray meets post %u at a height of %.2f m\n", hit.key.ordinal, hit.position.y);
    splinelay_ray_target_free(target);
}

int main(void) {
    SplinelayPoint points[POINT_COUNT];
    for (int i = 0; i < POINT_COUNT; i++) {
        splinelay_point_init(&points[i], sizeof points[i]);
        points[i].id = i + 1;
        points[i].position = (SplinelayVec3){48.0 * i, 0.5, 0};
    }

    SplinelayWorld *world = create_world();
    SplinelaySpline *spline;
    SplinelayLayout *layout;
    check(splinelay_spline_create(world, &spline, &error));
    check(splinelay_spline_set_points(spline, points, POINT_COUNT, sizeof points[0], &error));
    set_style(world, spline);
    put_in_level(world, spline);
    check(splinelay_spline_rebuild(spline, NULL, &layout, &error));
    list_groups(layout);
    splinelay_layout_free(layout);

    layout = move_point(spline, points);
    SplinelayGeometry *geometry;
    check(splinelay_geometry_create(world, layout, NULL, NULL, NULL, &geometry, &error));
    bake_chunk(geometry, 0);
    take_hulls(layout, geometry, 0);
    cast_ray(world, layout);

    splinelay_geometry_free(geometry);
    splinelay_layout_free(layout);
    splinelay_spline_free(spline);
    splinelay_world_free(world);
}
