// What the copies of a Level share besides the library's level.
#pragma once

#include "base_heights.h"
#include "directory.h"
#include "road_network.h"
#include "splinelay/host/level.h"

#include <map>
#include <set>

namespace splinelay::host {

struct Level::Terrain {
    struct RowByRow {
        bool operator()(const TerrainWindow &a, const TerrainWindow &b) const {
            return std::pair(a.row, a.column) < std::pair(b.row, b.column);
        }
    };
    using Tiles = std::set<TerrainWindow, RowByRow>;

    // Null if the level has no terrain.
    std::shared_ptr<BaseHeights> base;
    // These are dirty besides those that the library lists: their base was edited, or their shaping failed.
    Tiles dirty;
    // Splines have reached these, so they must come again when the paints' names change. Whether a tile had paint is
    // no guide, since a job's new paint is in the level before its actor has the name.
    Tiles reached;
    // These are the names of the last update.
    std::vector<std::string> paint_names;
};

struct Level::Members {
    Members(const LevelHandle &level, const WorldDef &def) : roads(level, def) {}

    // The handles count up, so this is in the order of joining.
    ActorsByHandle actors;
    // These have just joined or been rebuilt. They stay for as long as they are stale, such as for missing ground.
    std::set<SplinelayHandle> watched;
    // Only the actors that paint are here, so that a frame's update does not look at the others.
    std::map<SplinelayHandle, std::vector<std::string>> paint_names;
    SplinelayHandle last = 0;
    uint64_t edit_count = 0;
    Terrain terrain;
    RoadNetwork roads;
    // The actors' jobs share it.
    std::shared_ptr<Directory> directory = std::make_shared<Directory>();
};

} // namespace splinelay::host
