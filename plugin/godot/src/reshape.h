// The shape stack of a Splinelay3D, and the way from a shape back to a Curve3D.
#pragma once

#include "settings/settings.h"
#include "splinelay/host/shape.h"
#include "splinelay/host/spline_actor.h"

namespace splinelay::godot {

/// Replaces the input's points and closedness by what the steps make of them. False, with a warning, if they cannot.
bool run_steps(const gd::Variant &steps, host::SplineActor &actor, Assets &assets, host::Input &input,
               std::vector<std::string> &warnings);

/// The first spline in a text that was copied out of Unreal's editor. It logs what is left out.
host::Shape pasted_shape(const std::string &text, host::Status &status);

/// Gives `path` a new curve, and `spline` all that the curve cannot hold, and empties its steps.
/// With a title for the editor's history, that is one step of undo.
void adopt_shape(const gd::Variant &spline, const gd::Variant &path, const host::Shape &shape,
                 const std::string &undo_title);

} // namespace splinelay::godot
