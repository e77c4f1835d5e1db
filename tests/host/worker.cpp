// Rebuilds in the background. tests/host/run also runs this suite under a thread checker.
#include "stage.h"

#include <thread>

namespace splinelay::host::test {
namespace {

// Keeps the engine's jobs until the test runs them.
struct HeldJobs : Stage {
    std::vector<std::function<void()>> jobs;

    HeldJobs() {
        engine.on_job = [this](const std::function<void()> &job) { jobs.push_back(job); };
        add_street(5);
        rebuild();
        engine.calls = {};
    }

    void drag() {
        input.points[2].position.y += 150;
        actor->request(input);
    }
};

} // namespace

TEST_SUITE_BEGIN("worker");

TEST_CASE_FIXTURE(HeldJobs, "requests share one job, and only the newest is built") {
    drag();
    drag();
    drag();
    REQUIRE(jobs.size() == 1);
    CHECK(!actor->poll());
    jobs[0]();
    CHECK(engine.calls.total() == 0);
    CHECK(actor->is_busy());
    CHECK(actor->poll());
    CHECK(!actor->is_busy());
    CHECK(splinelay_layout_revision(actor->layout().get()) == 2);
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(HeldJobs, "of several finished results only the newest reaches the engine") {
    const Input start = input;
    drag();
    jobs.back()();
    input = start;
    actor->request(input);
    jobs.back()();
    CHECK(actor->poll());
    CHECK(engine.calls.total() == 0);
}

TEST_CASE_FIXTURE(HeldJobs, "a late job does not undo a rebuild") {
    drag();
    input.points[2].position.z += 100;
    rebuild();
    jobs[0]();
    CHECK(!actor->poll());
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(HeldJobs, "a job may outlive its actor, or a clear") {
    drag();
    actor->clear();
    jobs[0]();
    CHECK(!actor->poll());
    drag();
    actor.reset();
    jobs.at(1)();
    CHECK(engine.components.empty());
}

TEST_CASE("a drag on real threads ends where a fresh build does") {
    Stage stage;
    std::vector<std::thread> threads;
    stage.engine.on_job = [&](const std::function<void()> &job) { threads.emplace_back(job); };
    stage.add_street(8);
    stage.input.curves = Curves::chunks;
    for (size_t frame = 1; frame <= 60; ++frame) {
        stage.input.points[frame % 8].position.y += 40;
        if (frame % 16 == 0) {
            stage.rebuild();
            CHECK(stage.shows_fresh_build());
        } else {
            if (frame % 5 < 2) {
                stage.actor->request(stage.input);
            } else {
                CHECK(stage.actor->request_edit(frame % 8, 1, {stage.input.points[frame % 8]}).ok());
            }
            std::this_thread::yield();
            stage.actor->poll();
        }
        CHECK(stage.actor->status().ok());
        CHECK(stage.actor->layout().transform_at(100).has_value() == !stage.engine.components.empty());
    }
    while (stage.actor->is_busy()) {
        stage.actor->poll();
        std::this_thread::yield();
    }
    CHECK(stage.shows_fresh_build());

    stage.actor->request(stage.input);
    stage.actor.reset();
    for (std::thread &thread : threads) {
        thread.join();
    }
}

// Its one layer stands on the ground, and its jobs run on real threads.
struct GroundedJobs : Stage {
    std::vector<std::thread> threads;

    GroundedJobs() {
        engine.on_job = [this](const std::function<void()> &job) { threads.emplace_back(job); };
        input.points = wavy_points(5, 2000);
        add_layer(SPLINELAY_LAYER_MODE_LINE, 200, SPLINELAY_RESTART_POINT).ground.emplace();
        actor->request(input);
    }

    ~GroundedJobs() {
        actor.reset();
        for (std::thread &thread : threads) {
            thread.join();
        }
    }
};

TEST_CASE_FIXTURE(GroundedJobs, "a job's rays are traced in poll, on the engine's thread") {
    while (actor->is_busy()) {
        actor->poll();
        std::this_thread::yield();
    }
    CHECK(engine.calls.traces > 0);
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(GroundedJobs, "a job that waits for rays gives way to a rebuild, a clear and a shutdown") {
    for (size_t round = 0; round < 12; ++round) {
        input.points[round % 5].position.y += 90;
        actor->request(input);
        std::this_thread::sleep_for(std::chrono::microseconds(200 * round));
        if (round % 3 == 0) {
            actor->clear();
        }
        rebuild();
        CHECK(shows_fresh_build());
    }
    input.points[0].position.y += 90;
    actor->request(input);
    level.disband();
    threads.back().join();
    threads.pop_back();
    CHECK(!actor->level());
}

TEST_SUITE_END();

} // namespace splinelay::host::test
