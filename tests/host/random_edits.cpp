// After any edits and mishaps, the engine shows what a fresh build gives.
#include "stage.h"

#include <random>

namespace splinelay::host::test {
namespace {

class Designer {
public:
    Designer(Stage &stage, uint32_t seed) : stage_(stage), input_(stage.input), random_(seed) {}

    uint32_t below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }

    void edit() {
        const uint32_t choice = below(10);
        if (choice < 4) {
            edit_points();
        } else if (choice < 8 && !input_.layers.empty()) {
            edit_layer(input_.layers[below(input_.layers.size())]);
        } else {
            edit_spline();
        }
    }

    // Deletes or copies a component, or puts them all back as they once were.
    void meddle() {
        auto &components = stage_.engine.components;
        const uint32_t choice = below(4);
        if (choice == 0 || components.empty()) {
            components.swap(remembered_);
        } else if (choice == 1) {
            remembered_ = components;
        } else if (choice == 2) {
            components.erase(std::next(components.begin(), below(components.size())));
        } else {
            stage_.engine.add(std::next(components.begin(), below(components.size()))->second);
        }
    }

private:
    double upto(double limit) { return limit * below(1000) / 1000; }
    template <typename Item> auto place_in(std::vector<Item> &items) { return items.begin() + below(items.size()); }

    void edit_points() {
        std::vector<Point> &points = input_.points;
        const uint32_t choice = below(6);
        if (choice == 0 || points.empty()) {
            points.insert(points.begin() + below(points.size() + 1), point_at(upto(30000), upto(5000), upto(500)));
        } else if (choice == 1) {
            points.erase(place_in(points));
        } else if (choice == 2) {
            place_in(points)->kind = below(4);
        } else if (choice == 3) {
            place_in(points)->roll = upto(40);
        } else {
            place_in(points)->position.y += upto(2000) - 1000;
        }
    }

    void edit_layer(Layer &layer) {
        const std::function<void()> edits[] = {
            [&] { layer.mode = below(2); },
            [&] { layer.restart = below(3); },
            [&] { layer.spacing = upto(300); },
            [&] {
                layer.materials = {below(3), below(3)};
            },
            [&] { layer.every = 1 + below(3); },
            [&] { layer.hidden = {range_of(upto(20000), upto(8000))}; },
            [&] { layer.scale.y = below(2) == 0 ? -1 : 1; },
            [&] { layer.cell_size = 6000.0 * below(2); },
            [&] { layer.user_handle = below(2); },
            [&] { layer.collision = below(4); },
            [&] {
                layer.random.emplace().yaw = {0, upto(20)};
            },
            [&] { layer.mesh = below(5) == 0 ? Mesh() : mesh_of(400 + 100 * below(4)); },
            [&] {
                SlotMaterial &rule = layer.slot_materials.emplace_back();
                rule.slot = "right";
                rule.material = below(3);
                rule.ranges = {range_of(upto(20000), upto(8000))};
            },
        };
        edits[below(std::size(edits))]();
    }

    void edit_spline() {
        const std::function<void()> edits[] = {
            [&] { input_.settings.closed = below(2); },
            [&] { input_.settings.mode = below(2) * below(4); },
            [&] { input_.batching = static_cast<Batching>(below(2)); },
            [&] { input_.curves = static_cast<Curves>(below(2)); },
            [&] { input_.actor_rows.assign(below(3), row_of(7 + below(2), 2000 + upto(2000))); },
            [&] { stage_.add_layer(below(2), 600, below(3)); },
            [&] { input_.layers.erase(input_.layers.begin(), input_.layers.begin() + !input_.layers.empty()); },
        };
        edits[below(std::size(edits))]();
    }

    Mesh mesh_of(uint32_t length) const { return stage_.strip(length, static_cast<float>(length)); }

    Stage &stage_;
    Input &input_;
    std::mt19937 random_;
    std::map<Component, FakeComponent> remembered_;
};

} // namespace

TEST_CASE("random edits end where a fresh build does") {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        Stage stage;
        stage.add_street(2);
        stage.input.points = wavy_points(7, 5000);
        Designer designer(stage, seed);
        for (int step = 0; step < 40; ++step) {
            CAPTURE(seed);
            CAPTURE(step);
            const uint32_t mishap = designer.below(10);
            if (mishap < 2) {
                designer.meddle();
                mishap == 0 ? stage.reload() : stage.actor->recover();
            }
            // Results that nobody polls for pile up, with failures between them.
            for (uint32_t skipped = designer.below(3); skipped > 0; --skipped) {
                designer.edit();
                Input input = stage.input;
                input.settings.distance_scale.x = designer.below(4) == 0 ? NAN : 1;
                stage.actor->request(input);
            }
            designer.edit();
            stage.rebuild();
            REQUIRE(stage.shows_fresh_build());
            REQUIRE(stage.rebuild().total() == 0);
        }
    }
}

} // namespace splinelay::host::test
