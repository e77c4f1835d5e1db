// Baking: a layout as ordinary nodes, which are saved with the scene and need no add-on.
#pragma once

#include "scene/node_engine.h"

namespace splinelay::godot {

enum class Baking : uint8_t {
    /// The same kinds of node as the live ones.
    nodes,
    /// Every piece as triangles, in one mesh for each chunk. Actors are left out.
    merged,
};

/// A new Node3D that owns all the nodes below it; null, with the reason in `status`, if it fails. `setting` is that of
/// the live nodes, in whose place it will stand.
gd::Variant bake(const host::Layout &layout, Baking baking, const host::Slabs &slabs, const Assets &assets,
                 NodeEngine::Setting setting, host::Status &status);

/// Makes a node the owner of all below it that have none. The nodes inside an actor already belong to that.
void own_descendants(const gd::Variant &root);

/// The reason, if the edited scene would not save that `spline` is off, or already has a bake of it. That one may have
/// been edited, so it is not replaced.
std::optional<std::string> refuse_bake(const gd::Variant &spline);

struct Bake {
    gd::Variant spline;
    gd::Variant baked;
};

/// Puts each baked tree beside its spline in the edited scene and disables the spline, all as one step of the editor's
/// undo, which is named after the first. With `keeps_earthworks`, the splines stay enabled and only make no nodes.
void replace_with_baked(const std::vector<Bake> &bakes, bool keeps_earthworks);

} // namespace splinelay::godot
