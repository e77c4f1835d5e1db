// The methods of SplinelayLevel that give a script the junctions and the lanes.
#pragma once

#include "gd/class.h"

namespace splinelay::godot {

std::vector<gd::Method> road_methods();
/// Gives the enum LaneKind.
std::vector<gd::Constant> lane_kinds();

} // namespace splinelay::godot
