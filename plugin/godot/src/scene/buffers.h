// Instances and triangles, in the arrays that Godot takes them in.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/engine.h"

namespace splinelay::godot {

/// For MultiMesh.buffer. With `mirror`, each transform is mirrored in X, to suit a node that is mirrored too.
gd::Variant instance_buffer(const host::Instances &instances, bool mirror);
/// For ArrayMesh.add_surface_from_arrays().
gd::Variant surface_arrays(const host::Primitive &primitive);
/// For ConcavePolygonShape3D.set_faces().
gd::Variant triangle_corners(const host::Chunk &chunk);

} // namespace splinelay::godot
