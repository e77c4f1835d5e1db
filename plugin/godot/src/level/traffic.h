// The side of the road that traffic keeps to: a project setting, each level's own, and a node that sets that.
#pragma once

#include "settings/schema.h"
#include "splinelay/host/setting_types.h"

namespace splinelay::godot {

void add_traffic_setting();
/// Gives the side that a new level starts with.
SplinelayTraffic projects_traffic();
/// Adds the level's property.
void add_traffic(Schema<host::Network> &schema);
/// SplinelayTraffic3D, the node that saves a level's side with its scene.
gd::Class describe_traffic_node();

} // namespace splinelay::godot
