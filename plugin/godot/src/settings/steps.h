// The resources of the shape stack. Each is made from the library's own description of its kind of step.
#pragma once

#include "assets.h"
#include "gd/class.h"
#include "splinelay/host/shape.h"
#include "titles.h"

namespace splinelay::godot {

/// SplinelayShapeStep, and then a class for each kind.
std::vector<gd::Class> describe_steps();
/// Reads an array of step resources without its empty places, and titles each as an item of `property`.
std::vector<host::Step> read_steps(const gd::Variant &list, const std::string &property, Assets &assets,
                                   Titles &titles);
/// Gives a new resource for a step that the library has checked.
gd::Variant make_step(const host::Step &step);

} // namespace splinelay::godot
