// Engines delete, copy and restore components without asking.
#include "stage.h"

namespace splinelay::host::test {

TEST_CASE("the user's component stays through a rebuild, an undo and a duplicate, and nothing is doubled") {
    Stage stage;
    stage.add_street(6);
    stage.rebuild();
    const Component users = stage.engine.add({Kind::instances, std::nullopt, {}, {}, {42}});
    const auto components_before = stage.engine.components;
    const Input input_before = stage.input;
    const SavedPointIds ids_before = stage.actor->point_ids().saved();

    stage.input.points.erase(stage.input.points.begin() + 2);
    stage.rebuild();

    stage.engine.components = components_before;
    stage.input = input_before;
    stage.actor->point_ids().restore(ids_before);
    stage.actor->recover();
    stage.rebuild();
    CHECK(stage.shows_fresh_build());
    CHECK(stage.engine.components.size() == components_before.size());

    Stage copy;
    copy.add_street(6);
    copy.actor->point_ids().restore(ids_before);
    for (const auto &entry : stage.engine.components) {
        copy.engine.add(entry.second);
    }
    copy.rebuild();
    CHECK(copy.shows_fresh_build());
    CHECK(copy.engine.components.size() == components_before.size());

    stage.actor->clear();
    REQUIRE(stage.engine.components.size() == 1);
    CHECK(stage.engine.components[users].pieces == std::vector<uint64_t>{42});
}

TEST_CASE("saved components are taken over without a call") {
    Stage stage;
    stage.add_street(6);
    SUBCASE("spline meshes") {}
    SUBCASE("chunks") {
        stage.input.curves = Curves::chunks;
    }
    stage.rebuild();
    // This leaves the instances in another order than a fresh build's.
    stage.input.points[1].position.y += 1500;
    stage.rebuild();
    stage.reload();
    CHECK(stage.rebuild().total() == 0);

    stage.input.points[4].position.y += 1500;
    stage.rebuild();
    CHECK(stage.shows_fresh_build());
}

TEST_CASE("saved components stay if the first rebuild fails") {
    Stage stage;
    stage.add_street(4);
    stage.rebuild();
    const Picture saved = stage.engine.picture();
    stage.reload();
    stage.input.layers[0].every = 0;
    CHECK(std::string(stage.actor->rebuild(stage.input).field) == "layers[0].every");
    CHECK((stage.engine.picture() == saved));
}

TEST_CASE("lost and doubled components are mended, and the others left alone") {
    Stage stage;
    stage.add_street(4);
    stage.input.curves = Curves::chunks;
    stage.rebuild();
    const auto all = stage.engine.components;
    for (const auto &entry : all) {
        stage.engine.add(entry.second);
    }
    stage.actor->recover();
    CHECK(stage.rebuild().total() == all.size());
    CHECK(stage.shows_fresh_build());

    for (const auto &entry : all) {
        stage.engine.components.erase(entry.first);
        stage.actor->recover();
        CHECK(stage.rebuild().finished.size() == 1);
        CHECK(stage.shows_fresh_build());
    }
}

TEST_CASE("an edit that meets a deleted component checks them all") {
    Stage stage;
    stage.add_street(12);
    stage.rebuild();
    stage.engine.components.clear();
    stage.input.points[1].position.z += 100;
    stage.rebuild();
    CHECK(stage.shows_fresh_build());
}

TEST_CASE("refresh sets every component again, and makes none") {
    Stage stage;
    stage.add_street(4);
    const Calls first = stage.rebuild();
    stage.actor->refresh();
    const Calls again = stage.rebuild();
    CHECK(again.moved() == first.moved());
    CHECK(again.restyled == first.restyled);
    CHECK(again.created == 0);
}

TEST_CASE("text that is not a whole label is refused") {
    const std::string text = Label{{Kind::actor, UINT64_MAX, 2, 3}, 4, 5, 6, 7}.to_text();
    CHECK(Label::from_text(text).value_or(Label{}).key == Key{Kind::actor, UINT64_MAX, 2, 3});
    for (size_t length = 0; length < text.size(); ++length) {
        CHECK(!Label::from_text(text.substr(0, length)));
    }
    CHECK(!Label::from_text(text + "-7"));
    CHECK(!Label::from_text("splinelay-9-0-0-0-0-0-0-0"));
    CHECK(!Label::from_text("splinelay-0-10000000000000000-0-0-0-0-0-0"));
}

} // namespace splinelay::host::test
