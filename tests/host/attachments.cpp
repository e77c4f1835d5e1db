// Ends that are attached to another actor by its name.
#include "town.h"

namespace splinelay::host::test {
namespace {

Attachment attachment_to(const std::string &name, double distance, double to_the_right) {
    Attachment attachment{name, {}, {0, to_the_right, 0}};
    attachment.at.value = distance;
    return attachment;
}

// A pipe, which is no road, starts 9 m to the right of the town's first road.
template <typename Base> struct WithBranch : Base {
    Stage &branch = Base::add_spline("branch", {-2000, 2000, 0}, {1000, 3000, 0});

    WithBranch() {
        branch.add_layer(SPLINELAY_LAYER_MODE_CURVE, 300);
        branch.input.start_on = attachment_to("high", 1000, 900);
    }

    double start_y() const { return branch.actor->layout().transform_at(0).value_or(SplinelayTransform()).position.y; }
    bool is_attached() const { return std::abs(start_y() - 900) < 1e-6 && !warns_of(branch, "attachment_missing"); }
    bool is_free() const { return std::abs(start_y() - 2000) < 1e-6 && warns_of(branch, "attachment_missing"); }
};

using Branch = WithBranch<Town>;

} // namespace

TEST_CASE_FIXTURE(Branch, "an attached end follows the other spline, which may come later") {
    high.actor->set_level({});
    branch.rebuild();
    CHECK(is_free());
    high.reload();
    high.rebuild();
    settle();
    CHECK(is_attached());
    CHECK(shows_fresh_build());

    high.input.settings.transform.position.y = 250;
    high.rebuild();
    settle();
    CHECK(start_y() == doctest::Approx(1150));
    branch.input.end_on = attachment_to("cross", 9000, 600);
    branch.rebuild();
    settle();
    CHECK(shows_fresh_build());
    CHECK(settle() == 0);
}

TEST_CASE_FIXTURE(Branch, "an attached end is free while the other is gone, and finds it again") {
    build();
    const Picture attached = branch.engine.picture();
    const std::function<void()> ways_to_go[] = {[&] { high.actor->clear(); }, [&] { high.actor->set_level({}); },
                                                [&] { high.actor.reset(); },
                                                [&] {
                                                    high.input.name = "low";
                                                    high.rebuild();
                                                }};
    for (const auto &go : ways_to_go) {
        go();
        settle();
        CHECK(is_free());
        if (!high.actor) {
            high.actor = std::make_unique<SplineActor>(world, high.engine);
        }
        high.actor->set_level(level);
        high.input.name = "high";
        high.rebuild();
        settle();
        CHECK(is_attached());
        CHECK(branch.engine.picture() == attached);
    }
}

TEST_CASE_FIXTURE(Branch, "an end outside a level is free, and a bad place is an error") {
    build();
    branch.actor->set_level({});
    branch.rebuild();
    CHECK(is_free());
    branch.input.start_on = attachment_to("high", NAN, 0);
    CHECK(std::string(branch.actor->rebuild(branch.input).field).find("start_on") == 0);
}

TEST_CASE_FIXTURE(Branch, "a cycle of attachments is an error until any of them lets go") {
    build();
    high.input.end_on = attachment_to("branch", 2000, 0);
    CHECK(!high.actor->rebuild(high.input).ok());
    settle();
    CHECK(settle() == 0);
    branch.input.start_on.reset();
    branch.rebuild();
    settle();
    CHECK(high.actor->status().ok());
    CHECK(shows_fresh_build());
}

TEST_SUITE_BEGIN("shared level");

TEST_CASE_FIXTURE(WithBranch<BusyTown>, "an attached end keeps up with an actor that is replaced during jobs") {
    for (size_t frame = 0; frame < 12; ++frame) {
        branch.input.points[1].position.x += 50;
        request(branch);
        if (frame % 3 == 0) {
            high.reload();
        }
        request(high);
        tick();
    }
    finish_work();
    CHECK(is_attached());
    CHECK(shows_fresh_build());
}

TEST_SUITE_END();

} // namespace splinelay::host::test
