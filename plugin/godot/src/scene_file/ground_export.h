// A level's ground as a scene file has it: the terrain's base heights, or else the static bodies as one mesh.
#pragma once

#include "level/level.h"
#include "scene_file/scene_namer.h"
#include "splinelay/host/scene_file.h"

namespace splinelay::godot {

struct GroundExport {
    SceneNamer &namer;
    SideFiles &side_files;
    std::vector<std::string> &warnings;

    /// `nodes` are all that are exported. Bodies that were not imported as the ground count only if it `is_needed`.
    std::optional<host::SceneGround> run(const std::vector<gd::Variant> &nodes, Level &level, bool is_needed) const;

private:
    host::SceneGround of_terrain(Level &level, host::TerrainGrid grid) const;
    std::optional<host::SceneGround> of_bodies(const std::vector<gd::Variant> &parts) const;
    void write_heights(const host::TerrainGrid &grid, const std::vector<float> &heights,
                       host::SceneGround &ground) const;
};

} // namespace splinelay::godot
