// Lasting copies of a layout. Take the layout from the spline actor, by lay_out() with meshes that have parts:
// it has the level's ground and gaps, and no second spline enters the level.
#pragma once

#include "splinelay/host/engine.h"
#include "splinelay/host/settings.h"

namespace splinelay::host {

// Turns all its pieces and lofts into triangles.
std::vector<Chunk> bake_merged(const World &world, const Layout &layout, Status &status, const Slabs &slabs = {});

// Gives another engine the components that a spline actor would make of it.
Status bake_components(const World &world, const Layout &layout, Batching batching, Curves curves, Engine &engine,
                       const Slabs &slabs = {});

} // namespace splinelay::host
