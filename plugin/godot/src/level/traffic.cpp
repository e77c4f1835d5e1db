#include "level/traffic.h"

#include "gd/notifications.h"
#include "level/level.h"
#include "settings/declared.h"
#include "world.h"

namespace splinelay::godot {
namespace {

constexpr const char *traffic_setting = "splinelay/roads/traffic";

struct TrafficSettings {
    SplinelayTraffic traffic = SPLINELAY_TRAFFIC_LEFT;
};

class TrafficNode final : public gd::Instance {
public:
    void notification(int32_t what) override {
        if (what == gd::notification::enter_tree) {
            level_ = Level::of_world(self().call("get_world_3d"));
            tell_level(value("traffic"));
        } else if (what == gd::notification::exit_tree) {
            tell_level(projects_traffic());
            level_ = {};
        }
    }

private:
    void property_changed(const gd::Property & /*property*/) override { tell_level(value("traffic")); }

    void tell_level(const gd::Variant &traffic) const {
        if (level_.object()) {
            level_.set("traffic", traffic);
        }
    }

    /// This is null outside the tree.
    gd::Variant level_;
};

} // namespace

gd::Class describe_traffic_node() {
    Schema<TrafficSettings> schema("SplinelayTraffic3D", "Sets the side of the road that traffic keeps to.",
                                   "While it is in the tree, its world's [member SplinelayLevel.traffic] is this "
                                   "node's, and not the project's. A world needs only one.");
    schema.add("traffic", traffic_choice(schema), FIELD(traffic), "The side of the road that traffic keeps to.");
    schema.description.base = "Node3D";
    schema.description.create = [] { return std::make_unique<TrafficNode>(); };
    return schema.description;
}

void add_traffic_setting() {
    static_assert(SPLINELAY_TRAFFIC_RIGHT == 0 && SPLINELAY_TRAFFIC_LEFT == 1, "The labels are in this order.");
    add_project_setting(traffic_setting, SPLINELAY_TRAFFIC_RIGHT, gd::Hint::choice, "Right,Left");
}

SplinelayTraffic projects_traffic() {
    return static_cast<SplinelayTraffic>(
        gd::singleton("ProjectSettings").call("get_setting", traffic_setting).to_int());
}

void add_traffic(Schema<host::Network> &schema) {
    schema.add("traffic", traffic_choice(schema), FIELD(traffic),
               "The side of the road that traffic keeps to. Only the lanes depend on it. It starts as the project "
               "setting [code]splinelay/roads/traffic[/code], and lasts as long as the level.");
}

} // namespace splinelay::godot
