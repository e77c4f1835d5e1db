// Keeps an engine's components equal to a tessellation.
#pragma once

#include "splinelay/host/engine.h"
#include "splinelay/host/map.h"

namespace splinelay::host {

// Each patch that has an area is a chunk with one primitive, whose id is its place counted from 1; `style_of` gives
// its one material. Labels tell what is there already, so after a paint only the patches that changed are set.
void show_patches(Engine &engine, const Tessellation &tessellation,
                  const std::function<Style(uint32_t patch)> &style_of);

} // namespace splinelay::host
