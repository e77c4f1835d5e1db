// What each kind of edit costs the engine.
#include "level.h"

#include <set>

namespace splinelay::host::test {

TEST_CASE("a straight spline gives the pieces that arithmetic does, and no edit gives no calls") {
    Level level;
    level.input.points = {point_at(0), point_at(1000)};
    level.add_layer(SPLINELAY_LAYER_LINE, 200);
    level.add_layer(SPLINELAY_LAYER_CURVE, 250);
    level.input.actor_rows = {row_of(7, 500)};
    const Calls first = level.rebuild();
    CHECK(first.instances_written == 6);
    CHECK(first.ranges == 1);
    CHECK(first.segments == 4);
    CHECK(first.actors == 3);
    CHECK(first.created == 8);
    CHECK(level.actor->layout().length() == doctest::Approx(1000));
    CHECK(level.actor->layout().nearest_distance({300, 50, 0}).value_or(0) == doctest::Approx(300));
    CHECK(level.shows_fresh_build());

    const Calls second = level.rebuild();
    CHECK(second.total() == 0);
    CHECK(second.listed == 0);
}

TEST_CASE("moving point 500 of 1,001 changes only the four spans around it") {
    Level level;
    for (int i = 0; i <= 1000; ++i) {
        level.input.points.push_back(point_at(10.0 * i));
    }
    level.add_layer(SPLINELAY_LAYER_LINE, 2, SPLINELAY_RESTART_POINT);
    level.add_layer(SPLINELAY_LAYER_CURVE, 2, SPLINELAY_RESTART_POINT);
    level.rebuild();
    level.input.points[500].position.y = 3;
    const Calls calls = level.rebuild();

    std::set<uint64_t> sections;
    for (const Key &key : calls.finished) {
        if (key.kind == Kind::spline_mesh) {
            sections.insert(key.section);
        }
    }
    // Ids count from 1.
    CHECK(sections == std::set<uint64_t>{499, 500, 501, 502});
    CHECK(calls.instances_written <= 4 * 6);
    CHECK(level.shows_fresh_build());
}

TEST_CASE("an edit takes the same calls on a spline ten times as long") {
    const auto cost = [](size_t point_count, Batching batching, Curves curves) {
        Level level;
        level.add_street(point_count);
        level.input.batching = batching;
        level.input.curves = curves;
        level.rebuild();
        level.input.points[10].position.y += 700;
        size_t total = level.rebuild().total();
        level.input.points.insert(level.input.points.begin() + 5, point_at(9000, 800));
        total += level.rebuild().total();
        level.input.points.erase(level.input.points.begin() + 14);
        total += level.rebuild().total();
        CHECK(level.shows_fresh_build());
        return total;
    };
    CHECK(cost(30, Batching::per_group, Curves::spline_meshes) ==
          cost(300, Batching::per_group, Curves::spline_meshes));
    CHECK(cost(30, Batching::per_run, Curves::chunks) == cost(300, Batching::per_run, Curves::chunks));
}

TEST_CASE("a material edit moves nothing") {
    Level level;
    level.add_street(6);
    SUBCASE("spline meshes") {}
    SUBCASE("chunks and runs") {
        level.input.curves = Curves::chunks;
        level.input.batching = Batching::per_run;
    }
    level.rebuild();
    for (Layer &layer : level.input.layers) {
        layer.materials = {55};
        layer.cast_shadows = 0;
    }
    const Calls calls = level.rebuild();
    CHECK(calls.restyled == level.engine.components.size() - level.engine.count(Kind::actor));
    CHECK(calls.moved() + calls.created + calls.destroyed == 0);
    CHECK(level.shows_fresh_build());
}

TEST_CASE("a piece is left alone when others in its run change") {
    Level level;
    level.input.points = {point_at(0), point_at(2000)};
    level.add_layer(SPLINELAY_LAYER_CURVE, 100);
    level.add_layer(SPLINELAY_LAYER_LINE, 100);
    level.input.actor_rows = {row_of(7, 100)};
    level.rebuild();

    SUBCASE("one is hidden") {
        level.input.layers[0].hidden = level.input.layers[1].hidden = {range_of(490, 80)};
        level.input.actor_rows[0].hidden = {range_of(490, 80)};
        const Calls calls = level.rebuild();
        CHECK(calls.destroyed == 2);
        // The last instance fills the hole.
        CHECK(calls.instances_written == 1);
        CHECK(calls.finished.size() == 1);
    }
    SUBCASE("one takes another material, and so another group") {
        MaterialRange &rule = level.input.layers[0].material_ranges.emplace_back();
        rule.materials = {55};
        rule.ranges = {range_of(490, 80)};
        const Calls calls = level.rebuild();
        CHECK(calls.restyled == 1);
        CHECK(calls.total() == 2);
    }
    CHECK(level.shows_fresh_build());
}

TEST_CASE("a component that one piece gives up serves another") {
    Level level;
    level.input.points = {point_at(0), point_at(2000)};
    level.add_layer(SPLINELAY_LAYER_CURVE, 100).hidden = {range_of(490, 80)};
    level.rebuild();
    level.input.layers[0].hidden = {range_of(990, 80)};
    const Calls calls = level.rebuild();
    CHECK(calls.created + calls.destroyed == 0);
    CHECK(calls.segments == 1);
    CHECK(level.shows_fresh_build());
}

TEST_CASE("an error keeps the last good result, and the next good input catches up") {
    WorldDef def;
    def.memory_budget = 1 << 20;
    Level level(def);
    level.add_street(6);
    level.rebuild();
    const Picture good = level.engine.picture();
    const double length = level.actor->layout().length();

    level.input.points[2].position.z += 300;
    Input bad = level.input;
    SplinelayStatus expected = SPLINELAY_STATUS_INVALID;
    SUBCASE("a setting") {
        bad.layers[1].spacing = NAN;
    }
    SUBCASE("a step that would have the layer skipped") {
        bad.refuse_new_skips = true;
        bad.layers[1].spacing = -500;
    }
    SUBCASE("a point") {
        bad.points[4].position.x = NAN;
    }
    SUBCASE("the layout fits the budget and its triangles do not") {
        bad.curves = Curves::chunks;
        bad.layers[1].twist = 2000;
        bad.layers[1].tolerance = 0.01;
        bad.layers[1].spacing = -490;
        expected = SPLINELAY_STATUS_OVER_BUDGET;
    }
    CHECK(level.actor->rebuild(bad).status == expected);
    CHECK((level.engine.picture() == good));
    CHECK(level.actor->layout().length() == length);

    level.rebuild();
    CHECK(level.shows_fresh_build());
}

TEST_CASE("warnings name their layer") {
    Level level;
    level.add_street(3);
    level.input.layers[1].spacing = -500;
    level.rebuild();
    const std::vector<Warning> warnings = level.actor->layout().warnings();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].code == "step_too_small");
    CHECK(warnings[0].layer_index == 1);
}

} // namespace splinelay::host::test
