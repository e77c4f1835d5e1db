#include "level/terrain_loan.h"

namespace splinelay::godot {

TerrainLoan::Problem TerrainLoan::lend(const gd::Variant &new_lender, const host::TerrainGrid &grid,
                                       std::vector<float> heights) {
    if (const gd::Variant holder = lender(); holder.object() && holder.object_id() != new_lender.object_id()) {
        const gd::Variant name = holder.is_a("Node") ? holder.call("get_name") : holder;
        return "The splines of a world shape one terrain, and that is \"" + name.to_string() + "\".";
    }
    // On the same grid, only the splines over the samples that differ have to be rebuilt.
    const bool is_an_edit = lender_id_ == new_lender.object_id() && level_.terrain_grid() == grid;
    const host::Status status =
        is_an_edit ? level_.set_base_heights(grid.whole(), heights) : level_.set_terrain(grid, std::move(heights));
    if (!status.ok()) {
        return status.message;
    }
    if (!is_an_edit) {
        dirty_.clear();
    }
    lender_id_ = new_lender.object_id();
    return std::nullopt;
}

bool TerrainLoan::take_back(const gd::Variant &from) {
    if (lender_id_ == 0 || lender_id_ != from.object_id()) {
        return false;
    }
    lender_id_ = 0;
    dirty_.clear();
    level_.remove_terrain();
    return true;
}

bool TerrainLoan::gather_dirty_tiles() {
    const std::vector<host::TerrainWindow> tiles = level_.take_dirty_tiles();
    for (const host::TerrainWindow &tile : tiles) {
        dirty_[{tile.row, tile.column}] = tile;
    }
    return !tiles.empty();
}

bool TerrainLoan::gather_news() {
    if (lender_id_ == 0) {
        return false;
    }
    const std::vector<std::string> paints = level_.paint_names();
    const bool has_new_paints = std::exchange(announced_paints_, paints) != paints;
    return gather_dirty_tiles() || has_new_paints;
}

std::vector<host::TerrainWindow> TerrainLoan::take_dirty_tiles() {
    gather_dirty_tiles();
    std::vector<host::TerrainWindow> tiles;
    for (const auto &[place, tile] : std::exchange(dirty_, {})) {
        tiles.push_back(tile);
    }
    return tiles;
}

} // namespace splinelay::godot
