// Copies a level's junctions and lanes out of the library.
#pragma once

#include "splinelay/host/level.h"

#include <map>

namespace splinelay::host {

// These are a level's actors, by the user handles of their splines.
using ActorsByHandle = std::map<SplinelayHandle, SplineActor *>;

// The graph is empty after an error.
RoadGraph read_road_graph(const LevelHandle &level, const ActorsByHandle &actors, Status &status);

} // namespace splinelay::host
