// Baking: a layout as ordinary nodes, which are saved with the scene and need no add-on.
#pragma once

#include "assets.h"

namespace splinelay::godot {

enum class Baking : uint8_t {
    /// The same kinds of node as the live ones.
    nodes,
    /// Every piece as triangles, in one mesh for each chunk. Actors are left out.
    merged,
};

/// A new Node3D that owns all the nodes below it; null, with the reason in `status`, if it fails.
gd::Variant bake(const host::Layout &layout, Baking baking, const host::Slabs &slabs, const Assets &assets,
                 host::Status &status);

/// The reason, if the edited scene already has a bake of `spline`. That one may have been edited, so it is not
/// replaced.
std::optional<std::string> refuse_another_bake(const gd::Variant &spline);

/// Puts a baked tree beside `spline` in the edited scene and disables `spline`, as one step of the editor's undo.
void replace_with_baked(const gd::Variant &spline, const gd::Variant &baked);

} // namespace splinelay::godot
