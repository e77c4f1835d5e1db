// What each kind of edit costs the engine.
#include "stage.h"

#include <set>

namespace splinelay::host::test {

TEST_CASE("a straight spline gives the pieces that arithmetic does, and no edit gives no calls") {
    Stage stage;
    stage.input.points = {point_at(0), point_at(1000)};
    stage.add_layer(SPLINELAY_LAYER_MODE_LINE, 200);
    stage.add_layer(SPLINELAY_LAYER_MODE_CURVE, 250);
    stage.input.actor_rows = {row_of(7, 500)};
    const Calls first = stage.rebuild();
    CHECK(first.instances_written == 6);
    CHECK(first.ranges == 1);
    CHECK(first.segments == 4);
    CHECK(first.actors == 3);
    CHECK(first.created == 8);
    CHECK(stage.actor->layout().length() == doctest::Approx(1000));
    CHECK(stage.actor->layout().nearest_distance({300, 50, 0}).value_or(0) == doctest::Approx(300));
    CHECK(stage.shows_fresh_build());

    const Calls second = stage.rebuild();
    CHECK(second.total() == 0);
    CHECK(second.listed == 0);
}

TEST_CASE("moving point 500 of 1,001 changes only the four spans around it") {
    Stage stage;
    for (int i = 0; i <= 1000; ++i) {
        stage.input.points.push_back(point_at(10.0 * i));
    }
    stage.add_layer(SPLINELAY_LAYER_MODE_LINE, 2, SPLINELAY_RESTART_POINT);
    stage.add_layer(SPLINELAY_LAYER_MODE_CURVE, 2, SPLINELAY_RESTART_POINT);
    stage.rebuild();
    stage.input.points[500].position.y = 3;
    const Calls calls = stage.rebuild();

    std::set<uint64_t> sections;
    for (const Key &key : calls.finished) {
        if (key.kind == Kind::spline_mesh) {
            sections.insert(key.section);
        }
    }
    // Ids count from 1.
    CHECK(sections == std::set<uint64_t>{499, 500, 501, 502});
    CHECK(calls.instances_written <= 4 * 6);
    CHECK(stage.shows_fresh_build());
}

TEST_CASE("an edit takes the same calls on a spline ten times as long") {
    const auto cost = [](size_t point_count, Batching batching, Curves curves) {
        Stage stage;
        stage.add_street(point_count);
        stage.input.batching = batching;
        stage.input.curves = curves;
        stage.rebuild();
        stage.input.points[10].position.y += 700;
        size_t total = stage.rebuild().total();
        stage.input.points.insert(stage.input.points.begin() + 5, point_at(9000, 800));
        total += stage.rebuild().total();
        stage.input.points.erase(stage.input.points.begin() + 14);
        total += stage.rebuild().total();
        CHECK(stage.shows_fresh_build());
        return total;
    };
    CHECK(cost(30, Batching::per_group, Curves::spline_meshes) ==
          cost(300, Batching::per_group, Curves::spline_meshes));
    CHECK(cost(30, Batching::per_run, Curves::chunks) == cost(300, Batching::per_run, Curves::chunks));
}

TEST_CASE("a material edit moves nothing") {
    Stage stage;
    stage.add_street(6);
    SUBCASE("spline meshes") {}
    SUBCASE("chunks and runs") {
        stage.input.curves = Curves::chunks;
        stage.input.batching = Batching::per_run;
    }
    stage.rebuild();
    for (Layer &layer : stage.input.layers) {
        layer.materials = {55};
        layer.cast_shadows = 0;
    }
    const Calls calls = stage.rebuild();
    CHECK(calls.restyled == stage.engine.components.size() - stage.engine.count(Kind::actor));
    CHECK(calls.moved() + calls.created + calls.destroyed == 0);
    CHECK(stage.shows_fresh_build());
}

TEST_CASE("a piece is left alone when others in its run change") {
    Stage stage;
    stage.input.points = {point_at(0), point_at(2000)};
    stage.add_layer(SPLINELAY_LAYER_MODE_CURVE, 100);
    stage.add_layer(SPLINELAY_LAYER_MODE_LINE, 100);
    stage.input.actor_rows = {row_of(7, 100)};
    stage.rebuild();

    SUBCASE("one is hidden") {
        stage.input.layers[0].hidden = stage.input.layers[1].hidden = {range_of(490, 80)};
        stage.input.actor_rows[0].hidden = {range_of(490, 80)};
        const Calls calls = stage.rebuild();
        CHECK(calls.destroyed == 2);
        // The last instance fills the hole.
        CHECK(calls.instances_written == 1);
        CHECK(calls.finished.size() == 1);
    }
    SUBCASE("one takes another material, and so another group") {
        MaterialRange &rule = stage.input.layers[0].material_ranges.emplace_back();
        rule.materials = {55};
        rule.ranges = {range_of(490, 80)};
        const Calls calls = stage.rebuild();
        CHECK(calls.restyled == 1);
        CHECK(calls.total() == 2);
    }
    CHECK(stage.shows_fresh_build());
}

TEST_CASE("a component that one piece gives up serves another") {
    Stage stage;
    stage.input.points = {point_at(0), point_at(2000)};
    stage.add_layer(SPLINELAY_LAYER_MODE_CURVE, 100).hidden = {range_of(490, 80)};
    stage.rebuild();
    stage.input.layers[0].hidden = {range_of(990, 80)};
    const Calls calls = stage.rebuild();
    CHECK(calls.created + calls.destroyed == 0);
    CHECK(calls.segments == 1);
    CHECK(stage.shows_fresh_build());
}

TEST_CASE("an error keeps the last good result, and the next good input catches up") {
    WorldDef def;
    def.memory_budget = 1 << 20;
    Stage stage(def);
    stage.add_street(6);
    stage.rebuild();
    const Picture good = stage.engine.picture();
    const double length = stage.actor->layout().length();

    stage.input.points[2].position.z += 300;
    Input bad = stage.input;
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
    CHECK(stage.actor->rebuild(bad).status == expected);
    CHECK((stage.engine.picture() == good));
    CHECK(stage.actor->layout().length() == length);

    stage.rebuild();
    CHECK(stage.shows_fresh_build());
}

TEST_CASE("warnings name their layer") {
    Stage stage;
    stage.add_street(3);
    stage.input.layers[1].spacing = -500;
    stage.rebuild();
    const std::vector<Warning> warnings = stage.actor->layout().warnings();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].code == "step_too_small");
    CHECK(warnings[0].source == SPLINELAY_SOURCE_LAYER);
    CHECK(warnings[0].source_index == 1);
}

} // namespace splinelay::host::test
