// What the host layer holds, and where it takes that from.
#include "stage.h"

#include "splinelay/host/allocator.h"

#include <atomic>
#include <cstdlib>

namespace splinelay::host::test {
namespace {

// The order is relaxed, so that counting hides no race from the thread checker.
std::atomic<size_t> bytes_in_use{0};

SplinelayAllocator counting_allocator() noexcept {
    SplinelayAllocator allocator;
    splinelay_allocator_init(&allocator, sizeof allocator);
    allocator.allocate = [](void *, size_t size, size_t alignment) {
        bytes_in_use.fetch_add(size, std::memory_order_relaxed);
        void *block = nullptr;
        return posix_memalign(&block, std::max(alignment, sizeof block), size) == 0 ? block : nullptr;
    };
    allocator.deallocate = [](void *, void *block, size_t size, size_t) {
        bytes_in_use.fetch_sub(size, std::memory_order_relaxed);
        std::free(block);
    };
    return allocator;
}

// It must be the first call, so every test runs on this allocator.
const bool has_counting_allocator = set_allocator(counting_allocator()).ok();

// About 20,000 instances, which is more than two pages of a batch.
struct DenseFence : Stage {
    DenseFence() {
        input.points = wavy_points(21, 10000);
        add_layer(SPLINELAY_LAYER_MODE_LINE, 10, SPLINELAY_RESTART_POINT);
    }
};

} // namespace

TEST_CASE("the engine's allocator serves the host layer, which adds less than half of what the library holds") {
    REQUIRE(has_counting_allocator);
    CHECK(!set_allocator(counting_allocator()).ok());
    const size_t at_start = bytes_in_use;
    {
        DenseFence bare;
        DenseFence hosted;
        const size_t before = bytes_in_use;
        Status status;
        const Spline spline = Spline::create(bare.world, status);
        REQUIRE(bare.input.send_to(spline.get()).ok());
        const Layout layout = spline.rebuild(nullptr, status);
        const size_t library = bytes_in_use - before;

        const size_t instances = hosted.rebuild().instances_written;
        const size_t added = bytes_in_use - before - 2 * library;
        CHECK(instances > 20000);
        CHECK(added >= 12 * instances);
        CHECK(added < library / 2);
    }
    CHECK(bytes_in_use == at_start);
}

TEST_CASE_FIXTURE(DenseFence, "a component of several pages shrinks and grows with its custom data") {
    input.layers[0].custom_data.emplace_back().kind = SPLINELAY_CUSTOM_KIND_RANDOM;
    const size_t all = rebuild().instances_written;
    input.layers[0].hidden = {range_of(5000, 130000)};
    CHECK(rebuild().instances_written < all / 2);
    CHECK(shows_fresh_build());
    input.layers[0].hidden.clear();
    rebuild();
    CHECK(shows_fresh_build());
}

TEST_CASE("a run that is not listed as changed stays at its address, which the host layer relies on") {
    Stage stage;
    stage.add_street(12);
    stage.input.settings.closed = 1;
    stage.input.layers[0].restart = SPLINELAY_RESTART_NEVER;
    Fill &wood = stage.input.fills.emplace_back();
    wood.kind = SPLINELAY_FILL_KIND_SCATTER;
    wood.mesh = stage.strip(9, 100);
    const auto runs_by_id = [&] {
        stage.rebuild();
        std::map<uint64_t, SplinelayRun> runs;
        const Layout &layout = stage.actor->layout();
        for (uint32_t group = 0; group < layout.groups().size(); ++group) {
            for (const SplinelayRun &run : layout.runs(group)) {
                runs[run.id] = run;
            }
        }
        return runs;
    };
    auto before = runs_by_id();
    // Both edits make the library place runs again that come out the same.
    stage.input.points[11].position.y += 300;
    stage.input.layers[1].max_pieces += 1;
    size_t unchanged = 0;
    for (const auto &[id, run] : runs_by_id()) {
        if (before[id].revision == run.revision) {
            ++unchanged;
            CHECK((before[id].instances == run.instances && before[id].segments == run.segments &&
                   before[id].seeds == run.seeds));
        }
    }
    CHECK(unchanged > 10);
}

TEST_CASE("an actor whose level was disbanded starts over from its components") {
    Stage stage;
    stage.add_street(6);
    stage.rebuild();
    stage.level.disband();
    stage.input.points.resize(3);
    stage.rebuild();
    CHECK(stage.shows_fresh_build());
}

} // namespace splinelay::host::test
