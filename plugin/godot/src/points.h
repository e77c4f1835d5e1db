// Turns a Curve3D into the library's points.
#pragma once

#include "settings/settings.h"
#include "splinelay/host/point_ids.h"

namespace splinelay::godot {

/// Gives the points their ids, and adds a warning for each SplinelayPoint whose point is gone.
std::vector<host::Point> read_points(const gd::Variant &curve, const SplineSettings &settings, host::PointIds &ids,
                                     std::vector<std::string> &warnings);

} // namespace splinelay::godot
