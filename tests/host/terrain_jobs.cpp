// Roads that shape a terrain in the background.
#include "valley.h"

#include "../../plugin/host/src/base_heights.h"

#include <thread>

namespace splinelay::host::test {
namespace {

// Its road follows the ground, and both of its actors rebuild on real threads.
struct BusyValley : Valley {
    std::vector<std::thread> threads;
    size_t fence_requests = 0;

    BusyValley() {
        road.engine.on_job =
            fence.engine.on_job = [this](const std::function<void()> &job) { threads.emplace_back(job); };
        road.input.land.follow_ground.emplace();
        build();
    }

    ~BusyValley() {
        level.disband();
        for (std::thread &thread : threads) {
            thread.join();
        }
    }

    void drag(size_t point) {
        road.input.points[point].position.y -= 60;
        road.actor->request(road.input);
    }

    void run_frame() {
        road.actor->poll();
        fence.actor->poll();
        level.settle([this](SplineActor &stale) {
            fence_requests += &stale == fence.actor.get() ? 1 : 0;
            stale.request(input_of(stale));
        });
        update();
        std::this_thread::yield();
    }

    void finish() {
        do {
            run_frame();
        } while (road.actor->is_busy() || fence.actor->is_busy());
    }
};

} // namespace

TEST_CASE_FIXTURE(BusyValley, "a road's job makes a fence stale, and both end as synchronous rebuilds do" *
                                  doctest::test_suite("shared level")) {
    drag(5);
    finish();
    CHECK(fence_requests > 0);
    check_against_fresh();
}

TEST_CASE_FIXTURE(BusyValley,
                  "the base and the paints may change during a drag" * doctest::test_suite("shared level")) {
    for (uint32_t frame = 0; frame < 24; ++frame) {
        if (frame == 12) {
            earthworks().paint = {paint_of("gravel", 1200)};
        }
        drag(frame % 11);
        if (frame % 3 == 1) {
            raise({10 * frame, 90, 30, 20}, 80);
        }
        run_frame();
    }
    finish();
    check_against_fresh();
}

// The thread checker leaves this out, as it cannot see the library's lock that hands the new heights to a job.
TEST_CASE_FIXTURE(BusyValley, "a terrain may be replaced while a job reads it") {
    for (int frame = 0; frame < 8; ++frame) {
        drag(5);
        std::this_thread::sleep_for(std::chrono::microseconds(100 * frame));
        lend_heights(std::vector<float>(base.size(), static_cast<float>(50 * frame)));
        run_frame();
    }
    finish();
    check_against_fresh();
}

TEST_CASE("a job never reads half an edit of the base" * doctest::test_suite("worker")) {
    const TerrainGrid grid{100, 100, {}, {1, 0, 0}, {0, 1, 0}};
    std::vector<float> written(sample_count(grid.whole()));
    BaseHeights base(grid, written);
    constexpr float last = 50;
    size_t torn_count = 0;
    std::thread job([&] {
        for (std::vector<float> seen(sample_count(grid.whole())); seen[0] != last; std::this_thread::yield()) {
            base.read(grid.whole(), seen.data(), grid.columns);
            torn_count += seen.front() != seen.back() ? 1 : 0;
        }
    });
    while (written[0] != last) {
        written = std::vector<float>(written.size(), written[0] + 1);
        CHECK(base.write(grid.whole(), written.data()).size() == 4);
    }
    job.join();
    CHECK(torn_count == 0);
}

} // namespace splinelay::host::test
