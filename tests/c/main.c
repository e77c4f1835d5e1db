// The C ABI, as a C99 program sees it. `threads` as the argument runs only the tests of threads. `refusals` runs only
// those of refused memory, which are too slow for valgrind.
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

SplinelayError error;

static pthread_mutex_t counts_lock = PTHREAD_MUTEX_INITIALIZER;
static size_t bytes_held, allocations, checks_passed;
static int (*is_refused)(size_t size);

void check(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n0 passed, 1 failed\n", file, line, what, error.message);
        exit(1);
    }
    pthread_mutex_lock(&counts_lock);
    checks_passed++;
    pthread_mutex_unlock(&counts_lock);
}

int refused(SplinelayStatus found, SplinelayStatus wanted, const char *field) {
    return found == wanted && error.status == wanted && strcmp(error.field, field) == 0 &&
           strncmp(error.message, field, strlen(field)) == 0 && strlen(error.message) > strlen(field) + 8;
}

static void *allocate(void *user, size_t size, size_t alignment) {
    void *memory = NULL;
    (void)user;
    if ((is_refused && is_refused(size)) || posix_memalign(&memory, alignment < 16 ? 16 : alignment, size))
        return NULL;
    pthread_mutex_lock(&counts_lock);
    bytes_held += size;
    allocations++;
    pthread_mutex_unlock(&counts_lock);
    return memory;
}

static void deallocate(void *user, void *memory, size_t size, size_t alignment) {
    (void)user, (void)alignment;
    pthread_mutex_lock(&counts_lock);
    bytes_held -= size;
    pthread_mutex_unlock(&counts_lock);
    free(memory);
}

size_t live_bytes(void) {
    return bytes_held;
}

size_t allocation_count(void) {
    return allocations;
}

void refuse_allocations(int (*refuses)(size_t size)) {
    is_refused = refuses;
}

static SplinelayMesh *wedge(const SplinelayWorld *world) {
    static const float vertices[4][8] = {
        {-50, 0, 0, 0, 0, 1, 0, 0}, {50, 0, 0, 0, 0, 1, 1, 0}, {50, 10, 0, 0, 0, 1, 1, 1}, {-50, 10, 5, 0, 0, 1, 0, 1}};
    static const uint16_t indices[6] = {0, 1, 2, 0, 2, 3};
    SplinelayMeshPart part;
    INIT(mesh_part, part);
    part.vertex_count = 4;
    part.index_count = 6;
    part.index_size = sizeof indices[0];
    part.indices = indices;
    part.positions = (SplinelayAttribute){&vertices[0][0], sizeof vertices[0]};
    part.normals = (SplinelayAttribute){&vertices[0][3], sizeof vertices[0]};
    part.uv_sets[0] = (SplinelayAttribute){&vertices[0][6], sizeof vertices[0]};

    SplinelaySlot slots[2];
    for (int i = 0; i < 2; i++) {
        INIT(slot, slots[i]);
        slots[i].name = i ? "paint" : "wood";
        slots[i].material = i + 1;
    }
    SplinelayMeshDef def;
    INIT(mesh_def, def);
    def.handle = 77;
    def.parts = &part, def.part_count = 1, def.part_stride = sizeof part;
    def.slots = slots, def.slot_count = 2, def.slot_stride = sizeof slots[0];
    SplinelayMesh *mesh;
    OK(splinelay_mesh_create(world, &def, &mesh, &error));
    return mesh;
}

Fence fence_create(const SplinelayWorldDef *def) {
    Fence fence;
    OK(splinelay_world_create(def, &fence.world, &error));
    OK(splinelay_spline_create(fence.world, &fence.spline, &error));
    fence.mesh = wedge(fence.world);
    INIT(point, fence.points[0]);
    INIT(point, fence.points[1]);
    fence.points[1].position.x = 1000;
    INIT(layer, fence.layer);
    fence.layer.mesh = fence.mesh;
    fence.layer.mode = SPLINELAY_LAYER_MODE_LINE;
    splinelay_layout_free(fence_rebuild(&fence));
    return fence;
}

void fence_free(Fence *fence) {
    // The world goes first, as the header allows.
    splinelay_world_free(fence->world);
    splinelay_mesh_free(fence->mesh);
    splinelay_spline_free(fence->spline);
}

SplinelayLayout *fence_rebuild(Fence *fence) {
    SplinelayLayout *layout;
    OK(splinelay_spline_set_points(fence->spline, fence->points, 2, sizeof fence->points[0], &error));
    OK(splinelay_spline_set_layers(fence->spline, &fence->layer, 1, sizeof fence->layer, &error));
    OK(splinelay_spline_rebuild(fence->spline, NULL, &layout, &error));
    return layout;
}

void fence_set_long_path(Fence *fence, uint32_t count, double lift) {
    SplinelayPoint *points = calloc(count, sizeof *points);
    for (uint32_t i = 0; i < count; i++) {
        INIT(point, points[i]);
        points[i].id = i + 1;
        points[i].position = (SplinelayVec3){5000.0 * i, i % 3 * 900.0, i % 5 * 100.0 + lift};
    }
    OK(splinelay_spline_set_points(fence->spline, points, count, sizeof *points, &error));
    free(points);
}

static void trace_hills(void *user, SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay *rays,
                        SplinelayGroundHit *hits, uint32_t count) {
    (void)user, (void)on, (void)mask;
    for (uint32_t i = 0; i < count; i++) {
        const double height = 30 * sin(rays[i].origin.x / 300);
        hits[i] = (SplinelayGroundHit){SPLINELAY_TRACE_RESULT_HIT, 0, rays[i].origin.z - height, {0, 0, 1}};
    }
}

SplinelayLevel *hilly_level(const SplinelayWorld *world) {
    SplinelayLevelDef def;
    INIT(level_def, def);
    def.trace = trace_hills;
    SplinelayLevel *level;
    OK(splinelay_level_create(world, &def, &level, &error));
    return level;
}

uint64_t add_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

uint64_t layout_hash(const SplinelayLayout *layout) {
    uint64_t hash = 1;
    SplinelayRun run;
    for (uint32_t group = 0; group < splinelay_layout_group_count(layout); group++) {
        for (uint32_t i = 0; splinelay_layout_run(layout, group, i, &run, sizeof run, NULL) == 0; i++) {
            hash = add_bytes(hash, &run.origin, sizeof run.origin);
            hash = run.instances ? add_bytes(hash, run.instances, run.count * sizeof *run.instances)
                                 : add_bytes(hash, run.segments, run.count * sizeof *run.segments);
        }
    }
    return hash;
}

int main(int argc, char **argv) {
    SplinelayAllocator allocator;
    INIT(allocator, allocator);
    allocator.allocate = allocate;
    allocator.deallocate = deallocate;
    OK(splinelay_set_allocator(&allocator, &error));
    INVALID(splinelay_set_allocator(&allocator, &error), "allocator");
#ifndef BASELINE_HEADER
    CHECK(strcmp(splinelay_version(), SPLINELAY_VERSION) == 0);
#endif

    const char *only = argc > 1 ? argv[1] : "";
    if (!*only) {
        test_bad_input();
        test_settings();
        test_authoring();
        test_queries();
        test_levels();
        test_terrain();
        test_roads();
        test_fills();
        test_geometry();
        test_lofts();
        test_collision();
        test_shapes();
        test_patches();
        test_presets();
        test_scenes();
        test_far();
        CHECK(live_bytes() == 0);
        test_memory();
        test_levels_on_threads();
    }
    if (strcmp(only, "refusals") == 0)
        test_refusals();
    else
        test_threads();
    printf("%zu passed, 0 failed\n", checks_passed);
    return 0;
}
