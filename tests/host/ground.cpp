// Ground that is not there when a spline actor asks for it again.
#include "stage.h"

#include "splinelay/host/shape.h"

namespace splinelay::host::test {
namespace {

// A street of 160 m, whose pieces, actors and loft all stand on the ground.
struct GroundedStreet : Stage {
    const Terrain whole = engine.terrain;

    GroundedStreet() {
        add_street(9);
        input.layers[0].ground.emplace();
        input.layers[1].ground.emplace().drape = 1;
        input.actor_rows[0].ground.emplace();
        add_loft(400).ground.emplace().follow_hollows = 1;
        rebuild();
    }

    // Elsewhere the ground is out of every ray's reach.
    void load_only(double from_x, double to_x) {
        engine.terrain = [this, from_x, to_x](double x, double y) {
            return x > from_x && x < to_x ? whole(x, y) : -1e9;
        };
    }

    // Returns the calls that it took.
    Calls tell_of_the_ground() {
        engine.calls = {};
        REQUIRE(level.ground_changed().ok());
        level.settle([this](SplineActor &stale) { stale.rebuild(input); });
        return engine.calls;
    }

    void reload_with_ground() {
        const std::string saved = actor->saved_ground();
        reload();
        actor->restore_ground(saved);
    }
};

} // namespace

TEST_CASE_FIXTURE(GroundedStreet, "ground that unloads lifts nothing, until it is forgotten") {
    load_only(0, 0);
    CHECK(tell_of_the_ground().total() == 0);
    CHECK((actor->status().ok() && actor->lacks_ground()));
    input.layers[0].materials = {5};
    CHECK(rebuild().moved() == 0);

    SUBCASE("it comes back") {
        engine.terrain = whole;
    }
    SUBCASE("it is forgotten") {
        actor->forget_ground();
    }
    tell_of_the_ground();
    CHECK(!actor->lacks_ground());
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(GroundedStreet, "ground that streams past is kept behind and found ahead") {
    const Picture grounded = engine.picture();
    actor->clear();
    load_only(-1e9, 8000);
    rebuild();
    CHECK(engine.picture() != grounded);
    load_only(7000, 1e9);
    tell_of_the_ground();
    CHECK(actor->status().ok());
    CHECK(engine.picture() == grounded);
}

TEST_CASE_FIXTURE(GroundedStreet, "an edit over missing ground waits for it, and one elsewhere does not") {
    load_only(-1e9, 12000);
    input.points[1].position.y += 300;
    input.lofts.clear();
    CHECK(rebuild().moved() > 0);

    input.points[7].position.y += 300;
    const Picture before = engine.picture();
    for (int attempt = 0; attempt < 2; ++attempt) {
        CHECK(std::string(actor->rebuild(input).field) == "ground");
        CHECK((engine.picture() == before && actor->lacks_ground()));
    }
    engine.terrain = whole;
    tell_of_the_ground();
    CHECK((actor->status().ok() && !actor->lacks_ground()));
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(GroundedStreet, "a spline may leave ground that is still there") {
    input.settings.transform.position.z += 1e5;
    rebuild();
    CHECK(!actor->lacks_ground());
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(GroundedStreet, "an actor that has left its level keeps its pieces on the ground") {
    actor->set_level({});
    engine.calls = {};
    CHECK(!actor->rebuild(input).ok());
    CHECK(engine.calls.total() == 0);
    actor->set_level(level);
    CHECK(rebuild().total() == 0);
}

TEST_CASE_FIXTURE(GroundedStreet, "a long drag leaves few rays to save, and a load needs no ground") {
    const size_t first_size = actor->saved_ground().size();
    for (size_t frame = 0; frame < 30; ++frame) {
        input.points[frame % 3].position.y += 7;
        rebuild();
        REQUIRE(actor->saved_ground().size() < 2.2 * static_cast<double>(first_size));
    }
    reload_with_ground();
    SUBCASE("without it") {
        load_only(0, 0);
    }
    SUBCASE("with only what lies below it") {
        engine.terrain = [this](double x, double y) { return whole(x, y) - 100; };
    }
    const Calls calls = rebuild();
    CHECK((calls.total() == 0 && calls.traces == 0));

    engine.terrain = [this](double x, double y) { return whole(x, y) + 30; };
    tell_of_the_ground();
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(GroundedStreet, "an edit as the first rebuild after a load waits for the ground too") {
    reload_with_ground();
    load_only(0, 0);
    input.points[4].position.y += 300;
    engine.calls = {};
    CHECK(!actor->rebuild(input).ok());
    CHECK(engine.calls.total() == 0);
    engine.terrain = whole;
    tell_of_the_ground();
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(GroundedStreet, "the input's hash follows its values and not their addresses") {
    CHECK(GroundedStreet().input.hash() == input.hash());
    const std::function<void(Input &)> edits[] = {
        [](Input &edited) { edited.points[3].position.z += 1; },
        [](Input &edited) { edited.layers[0].ground.emplace().above += 1; },
        [](Input &edited) { edited.layers[0].zones.only = {"bridge"}; },
        [this](Input &edited) { edited.layers[0].mesh = strip(1, 200); },
        [](Input &edited) { edited.lofts[0].profile[1].group = "kerb"; },
        [](Input &edited) { edited.actor_rows[0].hidden = {range_of(0, 100)}; },
    };
    for (const auto &edit : edits) {
        Input edited = input;
        edit(edited);
        CHECK(edited.hash() != input.hash());
    }
}

TEST_CASE_FIXTURE(GroundedStreet, "saved ground that is damaged is not used") {
    const std::string saved = actor->saved_ground();
    const std::string not_a_number = "1-0-1-7ff8000000000000-0-0-0-0-0-0-0,";
    for (const std::string &damaged : {saved.substr(0, saved.size() - 1), saved + "x", saved + not_a_number}) {
        actor->restore_ground(damaged);
        CHECK(actor->saved_ground().empty());
    }
}

TEST_CASE_FIXTURE(GroundedStreet, "a ground step keeps its ground, also through a load") {
    Status status;
    const auto drop = [&] {
        const Shape drawn = Shape::create(world, input.points, false, input.settings.transform, status);
        Step step;
        step.kind = "ground";
        return actor->run_steps(drawn, {step}, status);
    };
    load_only(-1e9, 1e9);
    CHECK(drop().points()[0].position.z == doctest::Approx(whole(0, 0)));
    load_only(0, 0);
    CHECK(drop().points()[0].position.z == doctest::Approx(whole(0, 0)));
    reload_with_ground();
    CHECK(drop().points()[0].position.z == doctest::Approx(whole(0, 0)));
    input.points[0].position.x += 100;
    CHECK((!drop() && actor->lacks_ground()));
}

} // namespace splinelay::host::test
