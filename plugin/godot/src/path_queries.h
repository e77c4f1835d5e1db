// The methods of Splinelay3D that a game calls each frame, to ask about the path.
#pragma once

#include "gd/class.h"

namespace splinelay::godot {

std::vector<gd::Method> path_queries();

} // namespace splinelay::godot
