// The library's world, set up for Godot's axes, units and winding.
#pragma once

#include "gd/class.h"
#include "splinelay/host/objects.h"

namespace splinelay::godot {

/// Gives its value.
int64_t add_project_setting(const std::string &name, int64_t initial, gd::Hint hint = gd::Hint::none,
                            const std::string &hint_text = {});

/// Makes the world from the project's settings.
void create_world();
const host::World &world();

} // namespace splinelay::godot
