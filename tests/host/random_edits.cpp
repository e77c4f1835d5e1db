// After any edits and mishaps, the engine shows what a fresh build gives.
#include "stage.h"

#include "splinelay/host/pick.h"

#include <random>

namespace splinelay::host::test {
namespace {

class Designer {
public:
    Designer(Stage &stage, uint32_t seed) : stage_(stage), input_(stage.input), random_(seed) {}

    uint32_t below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }

    void edit() {
        const uint32_t choice = below(14);
        if (choice >= 12) {
            edit_authoring();
        } else if (choice >= 10 && !input_.layers.empty()) {
            edit_fitting(input_.layers[below(input_.layers.size())]);
        } else if (choice < 4) {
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
            place_in(points)->type = below(4);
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

    void edit_fitting(Layer &layer) {
        const std::function<void()> edits[] = {
            [&] { layer.fit = below(5); },
            [&] {
                Piece &piece = layer.pieces.emplace_back();
                piece.role = below(5);
                piece.mesh = mesh_of(300 + 100 * below(3));
            },
            [&] { (below(2) == 0 ? layer.zones.only : layer.zones.except).assign(below(2), "zone"); },
            [&] {
                layer.custom_data.resize(below(9));
                for (CustomValue &value : layer.custom_data) {
                    value.kind = below(4);
                    value.channel = "channel";
                }
            },
            [&] { layer.drives.emplace_back().channel = "channel"; },
            [&] {
                layer.ground.emplace().on = 1 + below(15);
                layer.ground->tilt = below(4);
                layer.ground->drape = below(2);
            },
            [&] {
                input_.layers[0].name = "first";
                layer.link.emplace().between = "first";
            },
        };
        edits[below(std::size(edits))]();
    }

    void edit_authoring() {
        const std::function<void()> edits[] = {
            [&] {
                input_.zones.resize(1);
                input_.zones[0].name = "zone";
                input_.zones[0].ranges.push_back(range_of(upto(20000), upto(8000)));
            },
            [&] {
                input_.channels.resize(1);
                input_.channels[0].name = "channel";
                input_.channels[0].keys.push_back({range_of(upto(20000), 0).begin, upto(200)});
            },
            [&] { override_a_piece(); },
            [&] {
                input_.lofts.resize(std::min<size_t>(input_.lofts.size(), 1));
                Loft &loft = stage_.add_loft(200 + upto(400));
                loft.visible = below(2);
                loft.draw_order = static_cast<int32_t>(below(3));
                loft.ground.emplace().follow_hills = below(2);
            },
            [&] { input_.clearing.emplace().generated_width = upto(3000); },
            [&] { input_.settings.priority = static_cast<int32_t>(below(3)); },
            [&] { input_.settings.order = static_cast<int32_t>(below(3)); },
            [&] { input_.settings.seed = below(3); },
        };
        edits[below(std::size(edits))]();
    }

    void override_a_piece() {
        const Layout &layout = stage_.actor->layout();
        const SplinelayVec3 at = layout.transform_at(upto(layout.length())).value_or(SplinelayTransform{}).position;
        if (const std::optional<Pick> picked = pick(stage_.world, layout, {at.x, at.y, at.z + 5000}, {0, 0, -1})) {
            Override &change = input_.overrides.emplace_back();
            change.key = picked->key;
            change.hidden = below(3) == 0;
            change.offset.y = upto(100);
            change.mesh = below(2) == 0 ? mesh_of(300) : Mesh();
        }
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

TEST_CASE("random edits of two splines and their ground end where a fresh level does") {
    for (uint32_t seed = 0; seed < 10; ++seed) {
        Crossing crossing;
        Stage *stages[] = {&crossing.street, &crossing.road};
        Designer designers[] = {{crossing.street, seed}, {crossing.road, seed + 100}};
        for (Stage *stage : stages) {
            stage->input.layers[0].ground.emplace().on = SPLINELAY_GROUND_ON_TERRAIN | SPLINELAY_GROUND_ON_SPLINES;
            stage->rebuild();
        }
        for (int step = 0; step < 30; ++step) {
            CAPTURE(seed);
            CAPTURE(step);
            const uint32_t which = designers[0].below(2);
            const uint32_t mishap = designers[0].below(12);
            if (mishap == 0) {
                stages[which]->reload();
            } else if (mishap == 1) {
                stages[which]->actor->clear();
                crossing.settle();
            } else if (mishap == 2) {
                stages[0]->engine.terrain =
                    stages[1]->engine.terrain = [step](double x, double) { return x * step / -3000; };
                REQUIRE(crossing.street.level.ground_changed().ok());
            }
            designers[which].edit();
            stages[which]->rebuild();
            crossing.settle();
            REQUIRE(crossing.shows_fresh_build());
        }
    }
}

} // namespace splinelay::host::test
