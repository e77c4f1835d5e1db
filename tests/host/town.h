// Named spline actors in one level, which start as a crossroads.
#pragma once

#include "stage.h"

#include <deque>

namespace splinelay::host::test {

struct Town {
    static constexpr SplinelayHandle asphalt = 31;
    static constexpr SplinelayHandle surface_handle = 41;
    static constexpr uint64_t lamps_id = 77;

    std::deque<Stage> stages;
    // The first runs along X, and the second crosses it at x = 3,000.
    Stage &high;
    Stage &cross;
    const World world = high.world;
    const Level level = high.level;

    Town()
        : high(add_road("high", {-4000, 0, 0}, {9000, 0, 0})),
          cross(add_road("cross", {3000, -5000, 0}, {3000, 5000, 0})) {}

    Stage &add_spline(const std::string &name, const SplinelayVec3 &from, const SplinelayVec3 &to) {
        Stage &stage = stages.emplace_back();
        if (stages.size() > 1) {
            stage.join(stages.front());
        }
        stage.input.name = name;
        stage.input.points = {point_at(from.x, from.y, from.z), point_at(to.x, to.y, to.z)};
        return stage;
    }

    // Its surface is a loft 7 m wide. On the right it has a kerb of segments, posts and lamps, and on the left a path.
    Stage &add_road(const std::string &name, const SplinelayVec3 &from, const SplinelayVec3 &to) {
        Stage &road = add_spline(name, from, to);
        road.input.land.road.emplace();
        Loft &surface = road.add_loft(700);
        surface.material = asphalt;
        surface.user_handle = surface_handle;
        road.add_loft(200).offset.side = -450;
        road.add_layer(SPLINELAY_LAYER_MODE_CURVE, 300).offset.y = 360;
        road.add_layer(SPLINELAY_LAYER_MODE_LINE, 200).offset.y = 450;
        road.input.actor_rows = {row_of(7, 400)};
        road.input.actor_rows[0].id = lamps_id;
        road.input.actor_rows[0].offset.y = 500;
        return road;
    }

    Stage &stage_of(const SplineActor &actor) {
        return *std::find_if(stages.begin(), stages.end(), [&](const Stage &it) { return it.actor.get() == &actor; });
    }

    // Returns how many rebuilds it took.
    size_t settle() {
        size_t count = 0;
        level.settle([&](SplineActor &stale) {
            ++count;
            stale.rebuild(stage_of(stale).input);
        });
        return count;
    }

    void build() {
        for (Stage &stage : stages) {
            stage.rebuild();
        }
        settle();
    }

    // It looks at the actors that are in the level and have a result.
    bool shows_fresh_build(const Network &network = {}) const {
        std::vector<Input> inputs;
        std::vector<Picture> pictures;
        for (const Stage &stage : stages) {
            if (stage.actor && stage.actor->level() && stage.actor->layout()) {
                inputs.push_back(stage.input_with_ids());
                pictures.push_back(stage.engine.picture());
            }
        }
        return pictures == fresh_pictures(world, inputs, high.engine.terrain, network);
    }

    std::vector<FakeComponent> components(SplinelayPart part, Kind kind) const {
        std::vector<FakeComponent> found;
        for (const Stage &stage : stages) {
            for (const auto &[id, component] : stage.engine.components) {
                if (stage.actor && component.style.part == part && component.kind == kind) {
                    found.push_back(component);
                }
            }
        }
        return found;
    }

    std::vector<FakeComponent> junctions() const { return components(SPLINELAY_PART_JUNCTION, Kind::chunk); }

    std::shared_ptr<const RoadGraph> graph() const {
        Status status;
        std::shared_ptr<const RoadGraph> result = level.road_graph(status);
        REQUIRE(status.ok());
        return result;
    }
};

// Its actors rebuild in jobs on real threads.
struct BusyTown : Town {
    std::vector<std::thread> threads;

    ~BusyTown() {
        level.disband();
        for (std::thread &thread : threads) {
            thread.join();
        }
    }

    void request(Stage &stage) {
        stage.engine.on_job = [this](const std::function<void()> &job) { threads.emplace_back(job); };
        stage.actor->request(stage.input);
    }

    // Does what an engine does in each frame, and says whether any work is left.
    bool tick() {
        std::this_thread::yield();
        for (SplineActor *actor : level.actors()) {
            actor->poll();
        }
        level.settle([this](SplineActor &stale) { request(stage_of(stale)); });
        const std::vector<SplineActor *> actors = level.actors();
        return std::any_of(actors.begin(), actors.end(), [](const SplineActor *actor) { return actor->is_busy(); });
    }

    void finish_work() {
        while (tick()) {
        }
    }
};

inline bool warns_of(const Stage &stage, const std::string &code) {
    const std::vector<Warning> all = stage.actor->warnings();
    return std::any_of(all.begin(), all.end(), [&](const Warning &warning) { return warning.code == code; });
}

} // namespace splinelay::host::test
