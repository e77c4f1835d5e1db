// Spline actors that share a level.
#include "stage.h"

#include "splinelay/host/bake.h"

namespace splinelay::host::test {

TEST_CASE_FIXTURE(Crossing, "a road opens a street whichever was built first, and its going closes the gap") {
    const Picture whole = (street.rebuild(), street.engine.picture());
    SUBCASE("the road first") {
        street.actor->clear();
        road.rebuild();
        street.rebuild();
        CHECK(settle() == 0);
    }
    SUBCASE("the street first") {
        road.rebuild();
        CHECK(street.actor->is_stale());
        CHECK(settle() == 1);
    }
    CHECK(street.engine.picture() != whole);
    CHECK(shows_fresh_build());
    Status status;
    CHECK(street.level.cleared({{3200, 2000, 0}, {3400, 2000, 0}}, status) == std::vector<uint8_t>{1, 0});

    const std::function<void()> ways_to_go[] = {[&] { road.actor->clear(); }, [&] { road.actor->set_level({}); },
                                                [&] { road.actor.reset(); }};
    for (const auto &go : ways_to_go) {
        road.reload();
        road.rebuild();
        settle();
        go();
        CHECK(settle() == 1);
        CHECK(street.engine.picture() == whole);
    }
}

TEST_CASE_FIXTURE(Crossing, "a stale actor whose rebuild fails is tried once, until the level changes again") {
    street.rebuild();
    street.input.settings.distance_scale.x = NAN;
    road.rebuild();
    CHECK(settle() == 1);
    CHECK(settle() == 0);
    road.input.points[0].position.x += 500;
    road.rebuild();
    CHECK(settle() == 1);
}

TEST_CASE_FIXTURE(Crossing, "a change of the ground rebuilds only what stands on it") {
    street.input.layers[0].ground.emplace();
    road.rebuild();
    street.rebuild();
    street.engine.terrain = [](double, double) { return -50; };
    CHECK(settle() == 0);
    REQUIRE(street.level.ground_changed().ok());
    street.engine.calls = {};
    CHECK(settle() == 1);
    CHECK(street.engine.calls.segments == 0);
    CHECK(shows_fresh_build());
    CHECK(!street.level.ground_changed(SplinelayBounds{{NAN, 0, 0}, {}}).ok());
}

TEST_CASE_FIXTURE(Crossing, "bakes have the level's gaps, and change no component") {
    road.rebuild();
    street.rebuild();
    FakeEngine other;
    REQUIRE(
        bake_components(street.world, street.actor->layout(), Batching::per_run, Curves::spline_meshes, other).ok());
    CHECK(other.picture() == street.engine.picture());

    Input longer = street.input;
    longer.layers[0].mesh = street.strip(1, 250);
    street.engine.calls = {};
    Status status;
    const std::vector<Chunk> chunks = bake_merged(street.world, street.actor->lay_out(longer, status), status);
    REQUIRE(!chunks.empty());
    for (const Chunk &chunk : chunks) {
        const std::vector<float> &positions = chunk.primitives[0].positions;
        for (size_t i = 0; i < positions.size(); i += 3) {
            REQUIRE(std::abs(chunk.origin.x + positions[i] - 3000) > 500);
        }
    }
    CHECK(street.engine.calls.total() == 0);
    CHECK(street.rebuild().total() == 0);
    CHECK(settle() == 0);
}

} // namespace splinelay::host::test
