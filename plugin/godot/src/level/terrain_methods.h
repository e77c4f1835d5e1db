// The methods of SplinelayLevel by which a script lends its own terrain, and gets it back shaped.
#pragma once

#include "gd/class.h"

namespace splinelay::godot {

std::vector<gd::Method> terrain_methods();

} // namespace splinelay::godot
