// The side of the road that traffic keeps to: a project setting, and each level's own.
#pragma once

#include "settings/schema.h"
#include "splinelay/host/setting_types.h"

namespace splinelay::godot {

void add_traffic_setting();
/// Gives the side that a new level starts with.
SplinelayTraffic projects_traffic();
/// Adds the level's property.
void add_traffic(Schema<host::Network> &schema);

} // namespace splinelay::godot
