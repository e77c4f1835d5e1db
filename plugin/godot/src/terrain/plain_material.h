// The material of a terrain that has none of its own: colours for level ground, for slopes and for each paint.
#pragma once

#include "settings/terrain.h"

namespace splinelay::godot {

/// Gives `material` the settings' colours, and first makes it if it is null.
void update_plain_material(gd::Variant &material, const TerrainSettings &settings);
/// Tells the material, if it has been made, how many weights the vertices have.
void set_paint_count(const gd::Variant &material, size_t count);

} // namespace splinelay::godot
