// The resources of the shape stack. Each is made from the library's own description of its kind of step.
#pragma once

#include "assets.h"
#include "gd/class.h"
#include "splinelay/host/shape.h"

namespace splinelay::godot {

/// SplinelayShapeStep, and then a class for each kind.
std::vector<gd::Class> describe_steps();
/// Nothing for an empty place in the inspector.
std::optional<host::Step> read_step(const gd::Variant &resource, Assets &assets);

} // namespace splinelay::godot
