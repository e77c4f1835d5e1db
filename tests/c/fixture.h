// A 10 m fence behind the C ABI, and the checks that the C tests share.
#ifndef FIXTURE_H
#define FIXTURE_H

#include <splinelay.h>

extern SplinelayError error;

void check(int holds, const char *what, const char *file, int line);
int refused(SplinelayStatus found, SplinelayStatus wanted, const char *field);

#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == SPLINELAY_STATUS_OK)
#define INVALID(call, field) CHECK(refused(call, SPLINELAY_STATUS_INVALID, field))
#define INIT(name, variable) splinelay_##name##_init(&(variable), sizeof(variable))

typedef struct Fence {
    SplinelayWorld *world;
    // A wedge, 100 long, with normals and UVs, and the slots "wood" and "paint", whose materials are 1 and 2.
    SplinelayMesh *mesh;
    SplinelaySpline *spline;
    SplinelayPoint points[2];
    SplinelayLayer layer;
} Fence;

// `def` may be null. The fence has one Line layer, and has been rebuilt.
Fence fence_create(const SplinelayWorldDef *def);
void fence_free(Fence *fence);
// Sets the fence's points and layer, and hands out the new layout.
SplinelayLayout *fence_rebuild(Fence *fence);
// Gives the fence `count` wavy points, 50 m apart, lifted by `lift`.
void fence_set_long_path(Fence *fence, uint32_t count, double lift);
// A level whose ground has low hills.
SplinelayLevel *hilly_level(const SplinelayWorld *world);
uint64_t add_bytes(uint64_t hash, const void *bytes, size_t count);
// Of every run's origin and pieces.
uint64_t layout_hash(const SplinelayLayout *layout);

// What the library holds through the tests' allocator, and how often it has asked.
size_t live_bytes(void);
size_t allocation_count(void);
// A request fails if `refuses` says so for its size. It is asked on any thread. Null grants them all.
void refuse_allocations(int (*refuses)(size_t size));

void test_bad_input(void);
void test_settings(void);
void test_authoring(void);
void test_queries(void);
void test_levels(void);
void test_levels_on_threads(void);
void test_terrain(void);
void test_roads(void);
void test_fills(void);
void test_geometry(void);
void test_lofts(void);
void test_collision(void);
void test_shapes(void);
void test_patches(void);
void test_presets(void);
void test_scenes(void);
void test_far(void);
void test_memory(void);
void test_refusals(void);
void test_threads(void);

#endif
