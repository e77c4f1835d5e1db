// What a game asks about a layout's path each frame. All is local to the spline, in the world's axes and units.
//
// A function that fails says why in `status`. It then gives an empty list, or leaves the followers where they were.
#pragma once

#include "splinelay/host/objects.h"

namespace splinelay::host {

std::vector<SplinelaySample> sample(const Layout &layout, const std::vector<double> &distances, Status &status);

std::vector<double> channel_values(const Layout &layout, const std::string &channel,
                                   const std::vector<double> &distances, Status &status);

// Those of the named zones that hold the distance, in the order given. A zone that the layout lacks holds nothing, so
// the names may be newer than the layout.
std::vector<std::string> zones_at(const Layout &layout, const std::vector<std::string> &zones, double distance,
                                  Status &status);

// Moves each follower's last distance to its new one; see splinelay_layout_follow. A follower past the end of
// `distances` has no last one, so an empty list starts them all.
void follow(const Layout &layout, const std::vector<SplinelayVec3> &positions, double margin,
            std::vector<double> &distances, Status &status);

} // namespace splinelay::host
