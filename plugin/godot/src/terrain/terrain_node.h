// SplinelayTerrain3D: lends a heightmap to its world's level, and shows what the splines make of it.
#pragma once

#include "level/level.h"
#include "terrain/tiles.h"
#include "watcher.h"

namespace splinelay::godot {

class TerrainNode final : public gd::Instance {
public:
    static gd::Class describe();

    void notification(int32_t what) override;

private:
    /// Where the terrain lies in the world.
    struct Placement {
        /// This is the node's transform without its scale. A node that is tilted, sheared or mirrored has none.
        std::optional<gd::Transform3D> upright;
        gd::Vector3 scale{1, 1, 1};

        static Placement of(const gd::Variant &transform);
    };

    void property_changed(const gd::Property &property) override;

    Level *level() const { return Level::from(level_); }
    /// Gives the level that has this node's heights.
    const host::Level &shaper() const { return own_level_ ? own_level_ : level()->terrain().level(); }
    TerrainSettings read_settings();
    /// Reads the heightmap and hands it over, if that or its place has changed.
    void lend(const TerrainSettings &settings);
    void leave_level();
    void queue_update();
    /// Returns false if there is a warning.
    bool update();
    void prepare_tiles(const TerrainSettings &settings);
    void show_changes(bool is_everywhere);
    void terrain_changed();
    void terrain_removed();
    void report();
    double height_at(const gd::Variant &position) const;

    /// This is null outside the tree.
    gd::Variant level_;
    /// This has the heights while the world's level cannot take them. It has no splines, so it gives the base.
    host::Level own_level_;
    /// This is the grid of the heights that a level has, if one has any.
    std::optional<host::TerrainGrid> grid_;
    Placement placement_;
    gd::Vector2 size_;
    /// This is the node's global transform when the heightmap was last read.
    gd::Variant read_at_;
    std::optional<Tiles> tiles_;
    gd::Variant plain_material_;
    std::vector<std::string> wanted_paints_;
    std::vector<std::string> shown_paints_;
    Watcher heightmaps_{"changed", "_heightmap_changed"};
    Watcher changes_{"terrain_changed", "_terrain_changed"};
    Watcher removals_{"terrain_removed", "_terrain_removed"};
    TerrainLoan::Problem reading_problem_;
    TerrainLoan::Problem lending_problem_;
    TerrainLoan::Problem painting_problem_;
    TerrainLoan::Problem shaping_problem_;
    std::vector<std::string> warnings_;
    bool must_read_ = true;
    bool update_queued_ = false;
    /// Scripts run while nodes are made, and must not start an update inside this one.
    bool updating_ = false;
};

} // namespace splinelay::godot
