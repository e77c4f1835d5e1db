// Finding pieces and control points under a ray.
#include "stage.h"

#include "splinelay/host/pick.h"
#include "splinelay/host/show_patches.h"

namespace splinelay::host::test {

TEST_CASE("a ray picks the nearest instance, segment or actor, in any axes") {
    const bool y_up = [] {
        SUBCASE("Y up, in metres") {
            return true;
        }
        SUBCASE("Z up, in centimetres") {}
        return false;
    }();
    WorldDef def;
    if (y_up) {
        def.right = SPLINELAY_AXIS_Z;
        def.up = SPLINELAY_AXIS_Y;
        def.centimetres_per_unit = 100;
    }
    const auto at = [&](double x, double right, double up) {
        return y_up ? SplinelayVec3{x / 100, up / 100, right / 100} : SplinelayVec3{x, right, up};
    };
    Stage stage(def);
    stage.input.points.resize(2);
    stage.input.points[1].position = at(2000, 0, 0);

    // Modelled along the right axis. As a piece it is 200 long, 40 wide, and from 0 to 100 high.
    MeshDef panel;
    panel.forward = SPLINELAY_AXIS_Y;
    panel.pivot = SPLINELAY_PIVOT_BASE;
    panel.scale = {2, 1, 1};
    panel.bounds = {at(10, 0, -50), at(30, 200, 50)};
    Status status;
    stage.input.layers.resize(2);
    stage.input.layers[0].mesh = stage.input.layers[1].mesh = Mesh::create(stage.world, panel, status);
    stage.input.layers[0].mode = SPLINELAY_LAYER_MODE_LINE;
    stage.input.layers[0].step = 500;
    stage.input.layers[1].offset.y = 300;
    stage.input.layers[1].rotation.roll = 90;
    stage.input.actor_rows = {row_of(7, 900)};
    stage.input.actor_rows[0].offset.y = -300;
    stage.rebuild();
    const Layout &layout = stage.actor->layout();
    const auto from_above = [&](double x, double right) {
        return pick(stage.world, layout, at(x, right, 1000), at(0, 0, -1)).value_or(Pick{});
    };

    const Pick instance = from_above(1090, 15);
    CHECK((instance.key.source_id == 1 && instance.key.ordinal == 2));
    CHECK(instance.along == doctest::Approx(900));
    CHECK(from_above(1110, 0).boxes.empty());
    CHECK(from_above(1000, 25).boxes.empty());

    // The roll lays it down to the right.
    const Pick segment = from_above(700, 390);
    CHECK((segment.source_index == 1 && segment.key.ordinal == 3));
    CHECK(segment.along == doctest::Approx(980));
    CHECK(segment.distance * def.centimetres_per_unit == doctest::Approx(700));
    CHECK(from_above(700, 290).boxes.empty());

    const Pick actor = from_above(930, -320);
    CHECK((actor.key.source == SPLINELAY_SOURCE_ACTOR_ROW && actor.key.ordinal == 1));
    CHECK(pick(stage.world, layout, at(1000, 900, 10), at(0, -1, 0)).value_or(Pick{}).source_index == 1);
    CHECK(!pick(stage.world, layout, at(1000, 900, 10), at(0, 1, 0)));

    CHECK(find_piece(stage.world, layout, instance.key).value_or(FoundPiece{}).distance == instance.distance);
    Override &hiding = stage.input.overrides.emplace_back();
    hiding.key = instance.key;
    hiding.hidden = 1;
    stage.rebuild();
    CHECK(!find_piece(stage.world, layout, instance.key));
    CHECK(find_piece(stage.world, layout, segment.key));
}

TEST_CASE_FIXTURE(Stage, "painting a picked control point sets only its patch, and is undone byte for byte") {
    const auto patch = [](const std::string &z) {
        std::string text = "{ patchDef2 { grass ( 3 3 0 0 0 ) (\n";
        for (const char *x : {"0", "50", "100"}) {
            text += "(";
            for (const char *y : {" 0 ", " 50 ", " 100 "}) {
                text.append(" ( ").append(x).append(y).append(z).append(" 0 0 )");
            }
            text += " )\n";
        }
        return text + ") } }\n";
    };
    const std::string text = "{\n" + patch("0") + patch("500") + "}\n";
    Status status;
    const Map map = Map::read(world, text, {}, status);
    REQUIRE_MESSAGE(status.ok(), status.message);
    const auto show = [&] {
        engine.calls = {};
        show_patches(engine, map.tessellate({}, status), [](uint32_t) { return Style(); });
        return engine.calls.chunks;
    };
    CHECK(show() == 2);
    const Picture white = engine.picture();

    const PointAddress picked = map.pick({-1000, -127, 1275}, {1, 0, 0}, 0.02).value_or(PointAddress{});
    CHECK((picked.patch == 1 && picked.column == 2 && picked.row == 1));
    CHECK(!map.pick({-1000, -127, 600}, {1, 0, 0}, 0.02));
    REQUIRE(map.paint(picked, {1, 0, 0, 1}).ok());
    CHECK(show() == 1);
    CHECK(Map::read(world, map.write(status), {}, status)
              .point(picked)
              .value_or(SplinelayControlPoint{{}, {}, {0, 1}})
              .color[1] == 0);

    REQUIRE(map.paint(picked, {1, 1, 1, 1}).ok());
    CHECK(show() == 1);
    CHECK(engine.picture() == white);
    CHECK(map.write(status) == text);
    CHECK(!Map::read(world, "{ { patchDef2 {", {}, status));
}

} // namespace splinelay::host::test
