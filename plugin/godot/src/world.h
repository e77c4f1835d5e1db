// The library's world, set up for Godot's axes, units and winding.
#pragma once

#include "splinelay/host/objects.h"

namespace splinelay::godot {

/// Adds the add-on's project settings, and makes the world from them.
void create_world();
const host::World &world();

} // namespace splinelay::godot
