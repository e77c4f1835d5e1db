// Roads that shape a level's terrain.
#include "valley.h"

#include "splinelay/host/queries.h"

#include <random>

namespace splinelay::host::test {
namespace {

double tangent_of(double degrees) {
    return std::tan(degrees * std::acos(-1.0) / 180);
}

std::vector<double> piece_heights(const Layout &layout) {
    std::vector<double> heights;
    for (const SplinelayRun &run : layout.runs(0)) {
        for (uint32_t i = 0; i < run.count; ++i) {
            heights.push_back(run.origin.z + run.instances[i].position[2]);
        }
    }
    return heights;
}

} // namespace

TEST_CASE_FIXTURE(Valley, "an embankment and a cutting have their slopes and their volumes") {
    for (const double ground : {-600.0, 600.0}) {
        lend([ground](double, double) { return ground; });
        // It runs past both ends of the grid, so that the earthworks are a prism.
        road.input.points = {point_at(-9000), point_at(29000)};
        build();
        const double slope = tangent_of(ground < 0 ? 27 : 34);
        CHECK(height_at(10000, 0) == doctest::Approx(-5).epsilon(0.01));
        CHECK(std::abs(height_at(10000, 1200) - height_at(10000, 700)) == doctest::Approx(500 * slope).epsilon(0.001));
        CHECK(height_at(10000, -2500) == ground);

        // The bed is widened by a cell's diagonal on each side.
        const double depth = std::abs(ground + 5);
        const double prism = 30000 * depth * (800 + 200 * std::sqrt(2.0) + depth / slope);
        Status status;
        const SplinelayVolumes moved = road.actor->earthworks(status);
        REQUIRE(status.ok());
        CHECK((ground < 0 ? moved.fill : moved.cut) == doctest::Approx(prism).epsilon(0.02));
        CHECK((ground < 0 ? moved.cut : moved.fill) == 0);
    }
}

TEST_CASE_FIXTURE(Valley, "a fence stands on a road's bank, and follows when the road moves") {
    lend([](double, double) { return -600; });
    build();
    for (const double lift : {0.0, 150.0}) {
        road.input.settings.transform.position.z = lift;
        road.rebuild();
        CHECK(settle() == (lift > 0 ? 1 : 0));
        const double bank = lift - 5 - (400 - 100 * std::sqrt(2.0)) * tangent_of(27);
        const std::vector<double> heights = piece_heights(fence.actor->layout());
        REQUIRE(heights.size() >= 90);
        CHECK(heights[45] < bank + 0.1);
        // It sinks until its low edge, which is 10 cm further out, meets the bank.
        CHECK(heights[45] > bank - 10 * tangent_of(27) - 0.1);
    }
    CHECK(fence.engine.calls.traces == 0);
}

TEST_CASE_FIXTURE(Valley, "however a road goes, the base comes back bit for bit") {
    const Picture on_base = (fence.rebuild(), fence.engine.picture());
    earthworks().paint = {paint_of("gravel", 1200)};
    const Input shaping = road.input;
    const std::function<void()> ways_to_go[] = {[&] { road.actor->clear(); }, [&] { road.actor->set_level({}); },
                                                [&] { road.input.land.terrain.reset(), road.rebuild(); },
                                                [&] { road.actor.reset(); }};
    for (const auto &go : ways_to_go) {
        road.reload();
        road.input = shaping;
        build();
        CHECK((shown.heights != base && fence.engine.picture() != on_base));
        go();
        CHECK(settle() == 1);
        CHECK(update() > 0);
        CHECK((shown.heights == base && shown.weights.empty() && fence.engine.picture() == on_base));
    }
}

TEST_CASE_FIXTURE(Valley, "after random edits of the road and the base, the level equals a fresh one") {
    std::mt19937 random(20);
    const auto pick = [&random](uint32_t count) { return static_cast<uint32_t>(random() % count); };
    earthworks().reach = 900;
    road.add_layer(SPLINELAY_LAYER_MODE_LINE, 100).zones.only = {"steep_left", "steep_right"};
    Step round{"round", true, {{"radius", {1500}}}};
    build();
    for (int edit = 0; edit < 24; ++edit) {
        CAPTURE(edit);
        Point &point = road.input.points[pick(11)];
        switch (edit % 8) {
        case 0:
            road.input.land.follow_ground = edit == 8 ? std::nullopt : std::optional(FollowGround());
            break;
        case 1:
        case 5:
            raise({40 + pick(200), 75 + pick(30), 1 + pick(50), 1 + pick(20)}, 700 - static_cast<float>(pick(1400)));
            break;
        case 2:
            earthworks().paint.push_back(paint_of(edit == 2 ? "verge" : "gravel", 900 + 30 * edit));
            break;
        case 3:
            point.pinned = 1;
            point.position.z += 200;
            break;
        case 6:
            point.type = SPLINELAY_POINT_TYPE_LINEAR;
            road.input.steps = edit == 14 ? std::vector<Step>() : std::vector{round};
            break;
        default:
            point.position.y += 900.0 - pick(1800);
        }
        // An edit of the base must reach the road by itself.
        if (edit % 4 != 1) {
            road.rebuild();
        }
        settle();
        update();
        check_against_fresh();
    }
}

TEST_CASE_FIXTURE(Valley, "only the tiles near an edit are dirty") {
    earthworks().reach = 1000;
    road.rebuild();
    CHECK(update() == 5);
    CHECK(update() == 0);
    road.rebuild();
    REQUIRE(level.set_base_heights(grid.whole(), base).ok());
    CHECK((level.take_dirty_tiles().empty() && !road.actor->is_stale()));

    road.input.points[3].position.z += 100;
    road.rebuild();
    const std::vector<TerrainWindow> tiles = level.take_dirty_tiles();
    REQUIRE(!tiles.empty());
    CHECK(tiles.back().column <= 128);

    // No road reaches the last corner, whose tile is smaller than the others.
    base.back() += 1;
    REQUIRE(level.set_base_heights(grid.whole(), base).ok());
    const std::vector<TerrainWindow> corner = level.take_dirty_tiles();
    REQUIRE(corner.size() == 1);
    CHECK((corner[0].column == 256 && corner[0].row == 192 && corner[0].columns == 45 && corner[0].rows == 9));
    CHECK(!road.actor->is_stale());
}

TEST_CASE_FIXTURE(Valley, "a new paint brings every painted tile again, with its weights in their new places") {
    earthworks().paint = {paint_of("verge", 1200), paint_of("verge", 1000)};
    build();
    CHECK(level.paint_names() == std::vector<std::string>{"verge"});

    fence.input.points = {point_at(1000, 8000), point_at(2000, 8000)};
    Earthworks &track = fence.input.land.terrain.emplace();
    track.mode = SPLINELAY_EARTHWORKS_MODE_NONE;
    track.paint = {paint_of("mud", 400)};
    build();
    CHECK(level.paint_names() == std::vector<std::string>{"mud", "verge"});
    const std::vector<uint8_t> mud = shown.weights_of(0);
    const std::vector<uint8_t> verge = shown.weights_of(1);
    CHECK((mud[index_at(1500, 8100)] == 255 && mud[index_at(15000, 500)] == 0));
    CHECK((verge[index_at(15000, 500)] == 255 && verge[index_at(15000, 800)] == 0));
    check_against_fresh();
}

TEST_CASE_FIXTURE(Valley, "a tunnel leaves its hill alone, and opens its mouths") {
    lend([](double x, double) { return std::max(0.0, 2000 - std::abs(x - 10000) / 2); });
    Zone &tunnel = road.input.zones.emplace_back();
    tunnel.name = "tunnel";
    tunnel.has_below_ground = 1;
    tunnel.below_ground = 400;
    Loft &vault = road.add_loft(800);
    vault.zones.only = {"tunnel"};
    vault.profile.insert(vault.profile.begin() + 1, 2, ProfilePoint());
    vault.profile[1].position = {-400, 600};
    vault.profile[2].position = {400, 600};
    earthworks().zones.except = {"tunnel"};
    earthworks().holes.list = {"tunnel"};
    build();
    CHECK((height_at(10000, 0) == 2000 && shown.holes[index_at(10000, 0)] == 0));
    CHECK(height_at(6500, 0) < 0);
    CHECK(shown.holes[index_at(7100, 0)] == 1);
    CHECK(shown.holes[index_at(7100, 2000)] == 0);
    Status status;
    CHECK(zones_at(road.actor->layout(), road.input.indexed_zone_names(), 10000, status) ==
          std::vector<std::string>{"tunnel"});
}

TEST_CASE_FIXTURE(Valley, "the steep zones follow a spline's own") {
    lend([](double, double y) { return y > 0 ? -3000 : 0; });
    earthworks().reach = 500;
    road.input.zones.emplace_back().name = "town";
    road.rebuild();
    const std::vector<SplinelayZonePart> parts = road.actor->layout().zone_parts();
    REQUIRE(parts.size() == 1);
    CHECK(road.input.indexed_zone_names().at(parts[0].zone_index) == "steep_right");
}

TEST_CASE_FIXTURE(Valley, "a level may lose its terrain, and a bad one changes nothing") {
    build();
    Status status;
    TerrainGrid tilted = grid;
    tilted.row_step.z = 50;
    CHECK(std::string(level.set_terrain(tilted, base).field) == "def.row_step");
    CHECK(std::string(level.set_terrain(grid, {1, 2, 3}).field) == "base_heights");
    CHECK(std::string(level.set_base_heights({300, 0, 2, 1}, {1, 2}).field) == "window");
    CHECK(std::string(level.set_base_heights({0, 0, 2, 2}, {1, 2}).field) == "heights");
    CHECK(level.base_heights({UINT32_MAX, 0, 2, 1}).empty());
    CHECK((level.shape_terrain({{0, 0, UINT32_MAX, UINT32_MAX}}, {}, status).empty() && !status.ok()));
    CHECK((level.terrain_grid() == grid && level.base_heights(grid.whole()) == base && update() == 0));
    CHECK(!Level().set_terrain(grid, base).ok());

    REQUIRE(level.remove_terrain().ok());
    settle();
    CHECK(fence.shows_fresh_build());
    CHECK(road.actor->warnings().at(0).code == "no_heightmap");
    CHECK((level.take_terrain_update(status).is_empty() && status.ok() && !level.terrain_grid()));
    road.actor->earthworks(status);
    CHECK(!status.ok());
}

TEST_CASE_FIXTURE(Valley, "tiles stay dirty while they cannot be shaped") {
    // Each actor is within the limit of 64 paints, and the two together are not.
    Earthworks &track = fence.input.land.terrain.emplace();
    for (int i = 0; i < 33; ++i) {
        earthworks().paint.push_back(paint_of(("road " + std::to_string(i)).c_str(), 100));
        track.paint.push_back(paint_of(("track " + std::to_string(i)).c_str(), 100));
    }
    road.rebuild();
    fence.rebuild();
    Status status;
    CHECK((level.take_terrain_update(status).is_empty() && !status.ok()));
    fence.input.land.terrain.reset();
    fence.rebuild();
    settle();
    update();
    check_against_fresh();
}

TEST_CASE_FIXTURE(Valley, "a piece whose prop is deleted drops to the lent terrain") {
    lend([](double, double) { return -600; });
    fence.input.layers[0].ground.emplace().on = SPLINELAY_GROUND_ON_TERRAIN | SPLINELAY_GROUND_ON_PROPS;
    fence.engine.terrain = [](double, double) { return -100; };
    fence.rebuild();
    CHECK(piece_heights(fence.actor->layout()).at(3) == doctest::Approx(-100));
    fence.engine.terrain = [](double, double) { return -1e9; };
    REQUIRE(level.ground_changed().ok());
    fence.rebuild();
    CHECK(piece_heights(fence.actor->layout()).at(3) == doctest::Approx(-600));
    CHECK((!fence.actor->lacks_ground() && fence.actor->saved_ground().empty()));
}

TEST_CASE_FIXTURE(Valley, "dropping unused rays neither shapes the terrain nor forgets those of the walls") {
    lend([](double, double y) { return y > 0 ? -3000 : 0; });
    earthworks().reach = 500;
    Layer &wall = road.add_layer(SPLINELAY_LAYER_MODE_LINE, 200);
    wall.zones.only = {"steep_right"};
    wall.ground.emplace().on = SPLINELAY_GROUND_ON_PROPS;
    road.engine.terrain = [](double, double) { return -50; };
    const auto ray_count = [&] {
        const std::string saved = road.actor->saved_ground();
        return std::count(saved.begin(), saved.end(), ',');
    };
    build();
    const auto in_use = ray_count();
    REQUIRE(in_use >= 100);

    // The walls move, so their old rays pile up, but the bed stays as it is.
    earthworks().has_width = 1;
    earthworks().width = 800;
    build();
    for (int frame = 1; frame <= 6; ++frame) {
        wall.offset.y = 10 * frame;
        road.rebuild();
        CHECK((ray_count() >= in_use && ray_count() <= 2 * in_use));
        CHECK((update() == 0 && !fence.actor->is_stale()));
    }
}

TEST_CASE("a grid's windows stay on it") {
    const TerrainGrid grid{130, 70, {}, {1, 0, 0}, {0, 1, 0}};
    const TerrainWindow grown = grid.grown({1, 64, 64, 6}, 2);
    CHECK((grown.column == 0 && grown.row == 62 && grown.columns == 67 && grown.rows == 8));
    CHECK(grid.tiles_over(grown).size() == 4);
    CHECK(grid.tiles_over({0, 0, UINT32_MAX, UINT32_MAX}).back().columns == 2);
    CHECK(grid.tiles_over({200, 0, 5, 5}).empty());
    CHECK((grid.contains(grid.whole()) && !grid.contains({0, 0, 0, 1}) && !grid.contains({129, 0, 2, 1})));
}

} // namespace splinelay::host::test
