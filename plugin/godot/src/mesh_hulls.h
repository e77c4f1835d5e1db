// A mesh's collision and sight hulls, found by name in a scene such as an imported glTF file.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/objects.h"

namespace splinelay::godot {

/// They are in the space of the scene's node that draws `mesh`, or else of its root, and they borrow from `buffers`.
std::vector<host::MeshHull> read_hulls(const gd::Variant &scene, const gd::Variant &mesh,
                                       std::vector<gd::Variant> &buffers);

/// One Shape3D for each.
std::vector<gd::Variant> shapes_of(const host::Hulls &hulls);

} // namespace splinelay::godot
