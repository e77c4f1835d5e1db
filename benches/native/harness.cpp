#include "harness.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

SplinelayError last_error;

namespace {

std::atomic<size_t> bytes_held{0};
std::atomic<size_t> most_bytes_held{0};
std::atomic<size_t> allocations{0};

void *allocate(void *, size_t size, size_t alignment) {
    most_bytes_held = std::max(most_bytes_held.load(), bytes_held += size);
    ++allocations;
    return operator new (size, std::align_val_t{alignment}, std::nothrow);
}

void deallocate(void *, void *memory, size_t size, size_t alignment) {
    bytes_held -= size;
    operator delete (memory, std::align_val_t{alignment});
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
    require_ok(splinelay_set_allocator(&allocator, &last_error));
}

size_t live_bytes() {
    return bytes_held;
}

size_t peak_bytes() {
    return most_bytes_held;
}

void reset_peak_bytes() {
    most_bytes_held = live_bytes();
}

size_t allocation_count() {
    return allocations;
}

std::vector<double> least_times(int rounds, const std::vector<std::function<void()>> &works) {
    // Each turn has several calls, so that a work is timed with its own data in the caches and not its rival's.
    constexpr int calls_per_turn = 4;
    std::vector<double> least(works.size(), HUGE_VAL);
    for (int round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < works.size(); ++i) {
            for (int call = 0; call < calls_per_turn; ++call) {
                const auto start = std::chrono::steady_clock::now();
                works[i]();
                const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
                least[i] = std::min(least[i], taken.count());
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

std::vector<SplinelayPoint> wavy_path(size_t count, int variant) {
    std::vector<SplinelayPoint> points(count);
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

void Spline::set_layer(const SplinelayLayer &layer) {
    require_ok(splinelay_spline_set_layers(handle, &layer, 1, sizeof layer, &last_error));
}

void Spline::set_points(const std::vector<SplinelayPoint> &points) {
    const auto count = static_cast<uint32_t>(points.size());
    require_ok(splinelay_spline_set_points(handle, points.data(), count, sizeof points[0], &last_error));
}

void Spline::rebuild() {
    splinelay_layout_free(layout);
    require_ok(splinelay_spline_rebuild(handle, nullptr, &layout, &last_error));
}

double Spline::length_of(const std::vector<SplinelayPoint> &points) {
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
