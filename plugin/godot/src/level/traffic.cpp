#include "level/traffic.h"

#include "settings/declared.h"
#include "world.h"

namespace splinelay::godot {
namespace {

constexpr const char *traffic_setting = "splinelay/roads/traffic";

} // namespace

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
