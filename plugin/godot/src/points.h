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

/// Gives the node's point type with which the fewest of these points need a type of their own.
int64_t commonest_type(const std::vector<host::Point> &points);
/// The reverse of read_points(), for a node with this point type.
DrawnPoints draw_points(const std::vector<host::Point> &points, bool closed, int64_t node_type = point_type_as_drawn);

} // namespace splinelay::godot
