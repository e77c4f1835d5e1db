// Baking: a layout as ordinary nodes, which are saved with the scene and need no add-on.
#pragma once

#include "assets.h"
#include "splinelay/host/point_ids.h"

namespace splinelay::godot {

/// A new Node3D that owns all the nodes below it; null if the layout fails.
gd::Variant bake(host::Input input, const host::PointIds &ids, const Assets &assets);

/// Puts a baked tree beside `spline` in the edited scene and disables `spline`, as one step of the editor's undo.
void replace_with_baked(const gd::Variant &spline, const gd::Variant &baked);

} // namespace splinelay::godot
