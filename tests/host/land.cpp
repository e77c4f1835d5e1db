// A spline's land and steps as settings, and its piers.
#include "valley.h"

#include "splinelay/host/bake.h"
#include "splinelay/host/inheritance.h"
#include "splinelay/host/preset.h"

namespace splinelay::host::test {
namespace {

// Posts of 1 m hang from a straight deck, which is 20 m above the engine's ground.
struct Viaduct : Stage {
    Viaduct() {
        const float corners[] = {0, -10, 0, 0, 10, 0, 0, 0, 100};
        MeshDef def;
        def.handle = 9;
        def.parts.resize(1);
        def.parts[0].vertex_count = 3;
        def.parts[0].positions.data = corners;
        Status status;
        Layer &piers = add_layer(SPLINELAY_LAYER_MODE_LINE, 100);
        piers.mesh = Mesh::create(world, def, status);
        piers.step = 2000;
        piers.ground.emplace().stretch = 1;
        input.points = {point_at(0), point_at(30000), point_at(60000)};
        engine.terrain = [](double, double) { return -2000; };
    }

    Ground &footing() { return input.layers[0].ground ? *input.layers[0].ground : input.layers[0].ground.emplace(); }
};

} // namespace

TEST_CASE_FIXTURE(Viaduct, "piers with a cap are chunks and not instances, and may change back and forth") {
    SUBCASE("in one component") {}
    SUBCASE("in one for each run") {
        input.batching = Batching::per_run;
    }
    rebuild();
    const Picture instanced = engine.picture();
    for (int turn = 1; turn <= 6; ++turn) {
        const bool has_cap = turn % 2 == 1;
        footing().keep_top = has_cap ? 30 : 0;
        // In the last turns some of the runs change along with their group.
        input.points[2].position.y = turn > 2 ? 100 * turn : 0;
        rebuild();
        CHECK(has_baked_piers(input.layers[0]) == has_cap);
        CHECK((engine.count(Kind::instances) == 0) == has_cap);
        CHECK((engine.count(Kind::chunk) > 0) == has_cap);
        CHECK((engine.picture() == instanced) == (turn == 2));
        CHECK(shows_fresh_build());
    }
}

TEST_CASE_FIXTURE(Viaduct, "baked piers reach from the deck to the ground, once") {
    footing().keep_bottom = 20;
    rebuild();
    FakeEngine other;
    REQUIRE(bake_components(world, actor->layout(), Batching::per_group, Curves::spline_meshes, other).ok());
    CHECK((other.count(Kind::instances) == 0 && other.picture() == engine.picture()));

    Status status;
    std::vector<double> heights;
    for (const Chunk &chunk : bake_merged(world, actor->layout(), status)) {
        const std::vector<float> &positions = chunk.primitives.at(0).positions;
        for (size_t i = 2; i < positions.size(); i += 3) {
            heights.push_back(chunk.origin.z + positions[i]);
        }
    }
    REQUIRE(!heights.empty());
    const auto count_at = [&](double height) {
        return std::count_if(heights.begin(), heights.end(), [=](double at) { return std::abs(at - height) < 0.01; });
    };
    size_t pier_count = 0;
    for (const SplinelayRun &run : actor->layout().runs(0)) {
        pier_count += run.count;
    }
    CHECK(count_at(0) == pier_count);
    CHECK(count_at(-2000) == 2 * pier_count);
}

TEST_CASE_FIXTURE(Stage, "a step rounds a corner at each rebuild, and the point's own radius wins") {
    input.points = {point_at(0), point_at(10000), point_at(10000, 10000)};
    for (Point &point : input.points) {
        point.type = SPLINELAY_POINT_TYPE_LINEAR;
    }
    const auto length_with = [](double radius) {
        return doctest::Approx(20000 - (2 - std::acos(0.0)) * radius).epsilon(1e-4);
    };
    input.steps = {{"round", true, {{"radius", {2000}}}}};
    rebuild();
    CHECK(actor->layout().length() == length_with(2000));
    input.points[1].has_radius = 1;
    input.points[1].radius = 5000;
    rebuild();
    CHECK(actor->layout().length() == length_with(5000));
    input.steps[0].enabled = false;
    rebuild();
    CHECK(actor->layout().length() == length_with(0));
    input.steps[0].kind = "no such step";
    CHECK(!actor->rebuild(input).ok());
}

TEST_CASE_FIXTURE(Stage,
                  "a path follows the engine's own ground, but for a pinned point, and keeps it when that unloads") {
    input.points = {point_at(0), point_at(20000), point_at(40000, 0, 123)};
    input.points[2].pinned = 1;
    input.land.follow_ground.emplace().lift = 50;
    const auto height_at = [this](double distance) {
        return actor->layout().transform_at(distance).value_or(SplinelayTransform{}).position.z;
    };
    engine.terrain = [](double, double) { return -300; };
    rebuild();
    CHECK(height_at(5000) == doctest::Approx(-250));
    CHECK(height_at(actor->layout().length()) == doctest::Approx(123));

    for (const double ground : {-100.0, -1e9}) {
        engine.terrain = [ground](double, double) { return ground; };
        REQUIRE(level.ground_changed().ok());
        level.settle([this](SplineActor &stale) { stale.rebuild(input); });
        CHECK(height_at(5000) == doctest::Approx(-50));
    }
    CHECK(actor->lacks_ground());
}

TEST_CASE("a preset's land and steps survive reading and writing") {
    const std::string text = R"(format = 2
shape = [{ kind = "round", radius = "40m" }, { kind = "bank", speed = 80, enabled = false }]
follow_ground = { max_slope = 6 }
[terrain]
cut_slope = 45
except = ["bridge"]
holes = ["tunnel", "culvert"]
paint = [{ name = "gravel", width = "12m" }]
)";
    Status status;
    const std::string written = Preset::read(text, "road.toml", status).write(status);
    REQUIRE_MESSAGE(status.ok(), status.message);
    const Input style = Preset::read(written, "road.toml", status).input;
    CHECK(style.land.follow_ground.value_or(FollowGround()).max_slope == 6);
    const Earthworks terrain = style.land.terrain.value_or(Earthworks());
    CHECK(terrain.cut_slope == 45);
    CHECK(terrain.holes.list == std::vector<std::string>{"tunnel", "culvert"});
    CHECK((terrain.paint.at(0).name == "gravel" && terrain.paint.at(0).width == 1200));
    CHECK(style.optional_zones == std::vector<std::string>{"bridge", "culvert", "tunnel"});
    REQUIRE(style.steps.size() == 2);
    CHECK((style.steps[0].kind == "round" && style.steps[0].enabled && !style.steps[1].enabled));
    CHECK((style.steps[0].settings.at(0).name == "radius" &&
           style.steps[0].settings.at(0).values == std::vector{4000.0}));

    const Input plain = Preset::read("format = 2", "plain.toml", status).input;
    CHECK((status.ok() && !plain.reads_terrain() && plain.steps.empty()));
}

TEST_CASE("the two halves of the land are inherited apart, and steps as a whole") {
    Land upper;
    Land lower;
    upper.terrain.emplace().sink = 1;
    lower.terrain.emplace().sink = 2;
    lower.follow_ground.emplace().lift = 3;
    const Land both = inherit_land(upper, lower);
    CHECK(both.terrain.value_or(Earthworks()).sink == 1);
    CHECK(both.follow_ground.value_or(FollowGround()).lift == 3);

    const std::vector<Step> two = {{"round", true, {}}, {"bank", true, {}}};
    CHECK(inherit_steps({}, two).size() == 2);
    CHECK(inherit_steps({{"simplify", true, {}}}, two).size() == 1);
}

TEST_CASE("the land, the steps and the points' new fields are in the hash, and say whether the terrain is read") {
    struct Edit {
        std::function<void(Input &)> apply;
        bool reads_terrain;
    };
    const Edit edits[] = {
        {[](Input &) {}, false},
        {[](Input &input) { input.points[0].pinned = 1; }, false},
        {[](Input &input) { input.points[0].has_radius = 1; }, false},
        {[](Input &input) { input.points[0].radius = 1; }, false},
        {[](Input &input) {
             input.steps = {{"round", true, {{"radius", {1}}}}};
         },
         false},
        {[](Input &input) {
             input.steps = {{"round", true, {{"radius", {2}}}}};
         },
         false},
        {[](Input &input) {
             input.steps = {{"ground", false, {}}};
         },
         false},
        {[](Input &input) {
             input.steps = {{"ground", true, {}}};
         },
         true},
        {[](Input &input) { input.zones.emplace_back().has_above_ground = 1; }, true},
        {[](Input &input) { input.zones.emplace_back().has_below_ground = 1; }, true},
        {[](Input &input) { input.land.follow_ground.emplace(); }, true},
        {[](Input &input) { input.land.terrain.emplace(); }, true},
        {[](Input &input) { input.land.terrain.emplace().holes.list = {"tunnel"}; }, true},
        {[](Input &input) { input.land.terrain.emplace().paint = {paint_of("mud", 1)}; }, true},
    };
    std::set<uint64_t> hashes;
    for (const Edit &edit : edits) {
        Input input;
        input.points = {point_at(0)};
        edit.apply(input);
        CHECK(hashes.insert(input.hash()).second);
        CHECK(Input(input).hash() == input.hash());
        CHECK(input.reads_terrain() == edit.reads_terrain);
    }
}

} // namespace splinelay::host::test
