// The nodes that show a level's terrain: a body with a mesh and a shape for each square of 64 × 64 cells.
#pragma once

#include "settings/terrain.h"
#include "splinelay/host/level.h"

namespace splinelay::godot {

class Tiles {
public:
    /// The tiles become children of `root`, and have their middle at its origin.
    Tiles(gd::Variant root, const host::TerrainGrid &grid, const gd::Vector2 &size);
    Tiles(const Tiles &) = delete;
    Tiles &operator=(const Tiles &) = delete;

    const gd::Variant &root() const { return root_; }
    /// Says whether these tiles can show such a terrain, and none of their nodes has been freed.
    bool suit(const host::TerrainGrid &grid, const gd::Vector2 &size) const;
    /// Gives all tiles their material, layers and shadows. A change of `collision` takes effect when a tile is shown.
    void dress(const TerrainSettings &settings, const gd::Variant &material);
    /// Shapes the tiles that depend on these samples, and replaces the mesh and shape of those that have changed.
    host::Status show(const host::Level &level, const std::vector<host::TerrainWindow> &changed,
                      const std::vector<std::string> &paints);
    /// Gives the shaped height at a place in the root's space, or NaN where there is no ground.
    double height_at(const host::Level &level, const gd::Vector3 &place) const;
    gd::Variant nodes() const;

private:
    struct Tile {
        /// A tile shares its last column and row with its neighbours.
        host::TerrainWindow samples{};
        gd::Variant body;
        gd::Variant visual;
        gd::Variant shape;
        /// This is the hash of what the nodes show.
        uint64_t shown = 0;

        bool exists() const { return visual.object() && shape.object(); }
    };

    void add_tile(uint32_t column, uint32_t row);
    void show(Tile &tile, const host::ShapedTile &shaped) const;

    gd::Variant root_;
    /// Only its counts matter, since the root has its place.
    host::TerrainGrid grid_;
    gd::Vector2 size_;
    gd::Vector2 cell_;
    uint32_t tiles_across_;
    bool has_collision_ = true;
    std::vector<Tile> tiles_;
};

} // namespace splinelay::godot
