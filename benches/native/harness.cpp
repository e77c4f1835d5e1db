#include "harness.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#ifndef FIRST_RELEASE
#include <splinelay/host/allocator.h>
#endif

SplinelayError last_error;

namespace {

std::atomic<bool> is_counting{true};
// It is signed, since a block that was not counted may be freed while others are.
std::atomic<ptrdiff_t> bytes_held{0};
std::atomic<ptrdiff_t> most_bytes_held{0};
std::atomic<size_t> allocations{0};

void *allocate(void *, size_t size, size_t alignment) {
    if (is_counting) {
        most_bytes_held = std::max(most_bytes_held.load(), bytes_held += static_cast<ptrdiff_t>(size));
        ++allocations;
    }
    return alignment <= alignof(std::max_align_t)
               ? std::malloc(size)
               : std::aligned_alloc(alignment, (size + alignment - 1) & ~(alignment - 1));
}

void deallocate(void *, void *memory, size_t size, size_t) {
    if (is_counting) {
        bytes_held -= static_cast<ptrdiff_t>(size);
    }
    std::free(memory);
}

} // namespace

void require(bool condition, const char *what) {
    if (!condition) {
        std::fprintf(stderr, "benchmark failed: %s\n", what);
        std::exit(1);
    }
}

void require_ok(SplinelayStatus status) {
    require(status == SPLINELAY_STATUS_OK, last_error.message);
}

void count_memory() {
    SplinelayAllocator allocator;
    splinelay_allocator_init(&allocator, sizeof allocator);
    allocator.allocate = allocate;
    allocator.deallocate = deallocate;
#ifdef FIRST_RELEASE
    require_ok(splinelay_set_allocator(&allocator, &last_error));
#else
    require(splinelay::host::set_allocator(allocator).ok(), "the allocator is refused");
#endif
}

double live_bytes() {
    return static_cast<double>(bytes_held);
}

double peak_bytes() {
    return static_cast<double>(most_bytes_held);
}

void reset_peak_bytes() {
    most_bytes_held = bytes_held.load();
}

size_t allocation_count() {
    return allocations;
}

double allocations_in(const std::function<void()> &work) {
    const size_t before = allocation_count();
    for (int i = 0; i < 4; ++i) {
        work();
    }
    return static_cast<double>(allocation_count() - before);
}

double time_of(const std::function<void()> &work) {
    is_counting = false;
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    is_counting = true;
    return taken.count();
}

std::vector<double> least_times(int rounds, const std::vector<std::function<void()>> &works) {
    // Each turn has several calls, so that a work is timed with its own data in the caches and not its rival's.
    constexpr int calls_per_turn = 4;
    std::vector<double> least(works.size(), HUGE_VAL);
    for (int round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < works.size(); ++i) {
            for (int call = 0; call < calls_per_turn; ++call) {
                least[i] = std::min(least[i], time_of(works[i]));
            }
        }
    }
    return least;
}

std::array<std::function<void()>, 2> fills(size_t bytes) {
    using Record = std::array<float, 8>;
    const auto buffer = std::make_shared<std::vector<Record>>(bytes / sizeof(Record));
    return {[buffer] {
                std::fill(buffer->begin(), buffer->end(), Record{buffer->back()[0] + 1, 2, 3, 4, 5, 6, 7, 8});
            },
            [buffer] { std::memset(buffer->data(), 1, buffer->size() * sizeof(Record)); }};
}

Points wavy_path(size_t count, int variant) {
    Points points(count);
    for (size_t i = 0; i < count; ++i) {
        const auto at = static_cast<double>(i);
        splinelay_point_init(&points[i], sizeof points[i]);
        points[i].id = i + 1;
        points[i].position = {10000 * at, 4000 * std::sin(0.7 * at), 800 * std::sin(0.31 * at) + 37.0 * variant};
    }
    return points;
}

Spline::Spline(uint32_t thread_count) {
    SplinelayWorldDef def;
    splinelay_world_def_init(&def, sizeof def);
    def.thread_count = thread_count;
    require_ok(splinelay_world_create(&def, &world, &last_error));
    require_ok(splinelay_spline_create(world, &handle, &last_error));
}

Spline::~Spline() {
    std::for_each(meshes_.begin(), meshes_.end(), splinelay_mesh_free);
    splinelay_layout_free(layout);
    splinelay_spline_free(handle);
    splinelay_world_free(world);
}

const SplinelayMesh *Spline::add_mesh(const SplinelayMeshDef &def) {
    require_ok(splinelay_mesh_create(world, &def, &meshes_.emplace_back(), &last_error));
    return meshes_.back();
}

const SplinelayMesh *Spline::add_mesh(const std::vector<Vertex> &vertices, const std::vector<uint16_t> &indices) {
    SplinelayMeshPart part;
    splinelay_mesh_part_init(&part, sizeof part);
    part.vertex_count = static_cast<uint32_t>(vertices.size());
    part.index_count = static_cast<uint32_t>(indices.size());
    part.index_size = sizeof indices[0];
    part.indices = indices.data();
    part.positions = {vertices[0].position, sizeof(Vertex)};
    part.normals = {vertices[0].normal, sizeof(Vertex)};
    part.uv_sets[0] = {vertices[0].uv, sizeof(Vertex)};
    SplinelayMeshDef def;
    splinelay_mesh_def_init(&def, sizeof def);
    def.parts = &part;
    def.part_count = 1;
    def.part_stride = sizeof part;
    return add_mesh(def);
}

void Spline::set_ground(decltype(SplinelayLevelDef::trace) trace, void *user) {
    SplinelayLevelDef def;
    splinelay_level_def_init(&def, sizeof def);
    def.trace = trace;
    def.user = user;
    SplinelayLevel *level = nullptr;
    require_ok(splinelay_level_create(world, &def, &level, &last_error));
    require_ok(splinelay_spline_set_level(handle, level, &last_error));
    splinelay_level_free(level);
}

void Spline::set_layer(const SplinelayLayer &layer) {
    require_ok(splinelay_spline_set_layers(handle, &layer, 1, sizeof layer, &last_error));
}

void Spline::set_points(const Points &points) {
    const auto count = static_cast<uint32_t>(points.size());
    require_ok(splinelay_spline_set_points(handle, points.data(), count, sizeof points[0], &last_error));
}

void Spline::rebuild() {
    splinelay_layout_free(layout);
    require_ok(splinelay_spline_rebuild(handle, nullptr, &layout, &last_error));
}

double Spline::length_of(const Points &points) {
    set_points(points);
    rebuild();
    return splinelay_layout_length(layout);
}

std::vector<SplinelayRun> Spline::runs() const {
    std::vector<SplinelayRun> runs;
    for (uint32_t g = 0; g < splinelay_layout_group_count(layout); ++g) {
        SplinelayGroup group;
        require_ok(splinelay_layout_group(layout, g, &group, sizeof group, &last_error));
        for (uint32_t r = 0; r < group.run_count; ++r) {
            require_ok(splinelay_layout_run(layout, g, r, &runs.emplace_back(), sizeof runs[0], &last_error));
        }
    }
    return runs;
}

double Spline::gap_to(SplinelayVec3 position, double distance) const {
    SplinelayTransform on_path;
    require_ok(splinelay_layout_transform_at(layout, distance, &on_path, &last_error));
    const SplinelayVec3 &at = on_path.position;
    return std::hypot(at.x - position.x, at.y - position.y, at.z - position.z);
}

double Spline::gap_to(SplinelayVec3 position) const {
    double distance = 0;
    require_ok(splinelay_layout_nearest_distance(layout, &position, &distance, &last_error));
    return gap_to(position, distance);
}

std::function<void()> full_rebuild(Spline &spline, const Paths &paths) {
    return [&spline, &paths, turn = size_t{0}]() mutable {
        spline.set_points(paths[++turn % 2]);
        spline.rebuild();
    };
}
