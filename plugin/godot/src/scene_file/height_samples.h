// Reads the heightmap that a scene file names.
#pragma once

#include "splinelay/host/scene_file.h"
#include "terrain/heightmap.h"

namespace splinelay::godot {

/// Gives the file's samples in place of heights, as SceneGround::terrain() takes them. A hole is NaN.
BaseHeights read_height_samples(const host::SceneGround &ground, const std::string &path,
                                std::vector<std::string> &warnings);

} // namespace splinelay::godot
