// Engines delete, copy and restore components without asking.
#include "level.h"

namespace splinelay::host::test {

TEST_CASE("the user's component stays through a rebuild, an undo and a duplicate, and nothing is doubled") {
    Level level;
    level.add_street(6);
    level.rebuild();
    const Component users = level.engine.add({Kind::instances, std::nullopt, 0, {}, {42}});
    const auto components_before = level.engine.components;
    const Input input_before = level.input;
    const SavedPointIds ids_before = level.actor->point_ids().saved();

    level.input.points.erase(level.input.points.begin() + 2);
    level.rebuild();

    level.engine.components = components_before;
    level.input = input_before;
    level.actor->point_ids().restore(ids_before);
    level.actor->recover();
    level.rebuild();
    CHECK(level.shows_fresh_build());
    CHECK(level.engine.components.size() == components_before.size());

    Level copy;
    copy.add_street(6);
    copy.actor->point_ids().restore(ids_before);
    for (const auto &entry : level.engine.components) {
        copy.engine.add(entry.second);
    }
    copy.rebuild();
    CHECK(copy.shows_fresh_build());
    CHECK(copy.engine.components.size() == components_before.size());

    level.actor->clear();
    REQUIRE(level.engine.components.size() == 1);
    CHECK(level.engine.components[users].pieces == std::vector<uint64_t>{42});
}

TEST_CASE("saved components are taken over without a call") {
    Level level;
    level.add_street(6);
    SUBCASE("spline meshes") {}
    SUBCASE("chunks") {
        level.input.curves = Curves::chunks;
    }
    level.rebuild();
    // This leaves the instances in another order than a fresh build's.
    level.input.points[1].position.y += 1500;
    level.rebuild();
    level.reload();
    CHECK(level.rebuild().total() == 0);

    level.input.points[4].position.y += 1500;
    level.rebuild();
    CHECK(level.shows_fresh_build());
}

TEST_CASE("saved components stay if the first rebuild fails") {
    Level level;
    level.add_street(4);
    level.rebuild();
    const Picture saved = level.engine.picture();
    level.reload();
    level.input.layers[0].every = 0;
    CHECK(std::string(level.actor->rebuild(level.input).field) == "layers[0].every");
    CHECK((level.engine.picture() == saved));
}

TEST_CASE("lost and doubled components are mended, and the others left alone") {
    Level level;
    level.add_street(4);
    level.input.curves = Curves::chunks;
    level.rebuild();
    const auto all = level.engine.components;
    for (const auto &entry : all) {
        level.engine.add(entry.second);
    }
    level.actor->recover();
    CHECK(level.rebuild().total() == all.size());
    CHECK(level.shows_fresh_build());

    for (const auto &entry : all) {
        level.engine.components.erase(entry.first);
        level.actor->recover();
        CHECK(level.rebuild().finished.size() == 1);
        CHECK(level.shows_fresh_build());
    }
}

TEST_CASE("an edit that meets a deleted component checks them all") {
    Level level;
    level.add_street(12);
    level.rebuild();
    level.engine.components.clear();
    level.input.points[1].position.z += 100;
    level.rebuild();
    CHECK(level.shows_fresh_build());
}

TEST_CASE("refresh sets every component again, and makes none") {
    Level level;
    level.add_street(4);
    const Calls first = level.rebuild();
    level.actor->refresh();
    const Calls again = level.rebuild();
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
