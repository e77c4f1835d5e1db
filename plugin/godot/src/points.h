// Turns a Curve3D into the library's points, and back.
#pragma once

#include "settings/settings.h"
#include "splinelay/host/point_ids.h"

namespace splinelay::godot {

/// Gives the points their ids, and adds a warning for each SplinelayPoint whose point is gone.
std::vector<host::Point> read_points(const gd::Variant &curve, const SplineSettings &settings, host::PointIds &ids,
                                     std::vector<std::string> &warnings);

/// Ids that give these points the ones that they have. Those without one get theirs from `next_id` on.
host::PointIds numbered(const std::vector<host::Point> &points, uint64_t next_id);

struct DrawnPoints {
    gd::Variant curve;
    /// A SplinelayPoint for each that the Curve3D does not say all about.
    gd::Variant settings;
};

/// The other way, for a node whose shape is As Drawn.
DrawnPoints draw_points(const std::vector<host::Point> &points, bool closed);

} // namespace splinelay::godot
