// The methods of Level that lend a terrain and give it back shaped.
#include "lend.h"
#include "level_state.h"

#include <cstdio>

namespace splinelay::host {
namespace {

Status refusal(const char *field, const char *reason) {
    Status status;
    status.status = SPLINELAY_STATUS_INVALID;
    std::snprintf(status.field, sizeof status.field, "%s", field);
    std::snprintf(status.message, sizeof status.message, "%s: %s", field, reason);
    return status;
}

Status check_window(const std::optional<TerrainGrid> &grid, const TerrainWindow &window) {
    if (!grid) {
        return refusal("level", "it has no terrain");
    }
    return grid->contains(window) ? Status() : refusal("window", "expected one on the terrain");
}

// Gives a box of the world around every cell that has a corner in the window. Its height does not count.
SplinelayBounds bounds_of_cells(const TerrainGrid &grid, const TerrainWindow &window) {
    const SplinelayVec3 first = grid.place_of(window.column, window.row);
    SplinelayBounds bounds{first, first};
    auto &[low, high] = bounds;
    for (const double column : {window.column - 1.0, static_cast<double>(window.column + window.columns)}) {
        for (const double row : {window.row - 1.0, static_cast<double>(window.row + window.rows)}) {
            const SplinelayVec3 corner = grid.place_of(column, row);
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y), std::min(low.z, corner.z)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y), std::max(high.z, corner.z)};
        }
    }
    return bounds;
}

} // namespace

Status Level::set_terrain(const TerrainGrid &grid, std::vector<float> base_heights) const {
    if (!members_) {
        return refusal("level", "it is empty");
    }
    if (base_heights.size() != sample_count(grid.whole())) {
        return refusal("base_heights", "expected one for each sample of the grid");
    }
    auto base = std::make_shared<BaseHeights>(grid, std::move(base_heights));
    const SplinelayTerrainDef def = BaseHeights::lend(base);
    Status status;
    status.status = splinelay_level_set_terrain(handle_.get(), &def, &status);
    if (status.ok()) {
        members_->terrain = {std::move(base), {}, {}, {}};
        note_edit();
    }
    return status;
}

Status Level::remove_terrain() const {
    Status status;
    if (terrain_grid()) {
        status.status = splinelay_level_set_terrain(handle_.get(), nullptr, &status);
        if (status.ok()) {
            members_->terrain = {};
            note_edit();
        }
    }
    return status;
}

std::optional<TerrainGrid> Level::terrain_grid() const {
    return members_ && members_->terrain.base ? std::optional(members_->terrain.base->grid()) : std::nullopt;
}

Status Level::set_base_heights(const TerrainWindow &window, const std::vector<float> &heights) const {
    Status status = check_window(terrain_grid(), window);
    if (!status.ok()) {
        return status;
    }
    if (heights.size() != sample_count(window)) {
        return refusal("heights", "expected one for each sample of the window");
    }
    // The heights change before the library is told, so a job that read the old ones ends stale. The engine's own
    // ground is as it was, so the actors' saved rays stay trusted.
    Terrain &terrain = members_->terrain;
    const TerrainGrid &grid = terrain.base->grid();
    for (const TerrainWindow &changed : terrain.base->write(window, heights.data())) {
        terrain.dirty.insert(grid.tiles_over(changed).front());
        note_edit();
        const SplinelayBounds bounds = bounds_of_cells(grid, changed);
        if (status.ok()) {
            status.status = splinelay_level_ground_changed(handle_.get(), &bounds, &status);
        }
    }
    return status;
}

std::vector<float> Level::base_heights(const TerrainWindow &window) const {
    std::vector<float> heights;
    if (check_window(terrain_grid(), window).ok()) {
        heights.resize(sample_count(window));
        members_->terrain.base->read(window, heights.data(), window.columns);
    }
    return heights;
}

TerrainUpdate Level::take_terrain_update(Status &status) const {
    status = {};
    if (!terrain_grid()) {
        return {};
    }
    Terrain &terrain = members_->terrain;
    TerrainUpdate update;
    update.paint_names = paint_names();
    update.has_new_paints = update.paint_names != terrain.paint_names;
    if (update.has_new_paints) {
        terrain.dirty.insert(terrain.reached.begin(), terrain.reached.end());
    }
    const std::vector<TerrainWindow> windows = take_dirty_tiles();
    update.tiles = shape_terrain(windows, update.paint_names, status);
    if (!status.ok()) {
        terrain.dirty.insert(windows.begin(), windows.end());
        return {};
    }
    terrain.paint_names = update.paint_names;
    return update;
}

std::vector<TerrainWindow> Level::take_dirty_tiles() const {
    if (!terrain_grid()) {
        return {};
    }
    Terrain::Tiles tiles;
    tiles.swap(members_->terrain.dirty);
    constexpr uint32_t capacity = 256;
    TerrainWindow batch[capacity];
    uint32_t count = capacity;
    while (count == capacity &&
           splinelay_level_take_dirty_tiles(handle_.get(), batch, capacity, &count, nullptr) == SPLINELAY_STATUS_OK) {
        tiles.insert(batch, batch + count);
        members_->terrain.reached.insert(batch, batch + count);
    }
    return {tiles.begin(), tiles.end()};
}

std::vector<ShapedTile> Level::shape_terrain(const std::vector<TerrainWindow> &windows,
                                             const std::vector<std::string> &paint_names, Status &status) const {
    status = {};
    std::vector<ShapedTile> tiles(windows.size());
    std::vector<Defaulted<SplinelayTerrainBuffers, splinelay_terrain_buffers_init>> buffers(windows.size());
    for (size_t i = 0; i < windows.size(); ++i) {
        // The window is checked before its buffers are made, since a wrong one may be of any size.
        status = check_window(terrain_grid(), windows[i]);
        if (!status.ok()) {
            return {};
        }
        ShapedTile &tile = tiles[i];
        tile.window = buffers[i].window = windows[i];
        tile.heights.resize(sample_count(tile.window));
        tile.holes.resize(tile.heights.size());
        tile.weights.resize(tile.heights.size() * paint_names.size());
        buffers[i].heights = tile.heights.data();
        buffers[i].holes = tile.holes.data();
        buffers[i].weights = tile.weights.empty() ? nullptr : tile.weights.data();
    }
    if (!windows.empty()) {
        const std::vector<const char *> names = pointers_to(paint_names);
        status.status =
            splinelay_level_shape_terrain(handle_.get(), buffers.data(), count_of(buffers), sizeof buffers[0],
                                          names.data(), count_of(names), nullptr, &status);
    }
    if (!status.ok()) {
        tiles.clear();
    }
    return tiles;
}

std::vector<std::string> Level::paint_names() const {
    std::set<std::string> all;
    if (members_) {
        for (const auto &[member, names] : members_->paint_names) {
            all.insert(names.begin(), names.end());
        }
    }
    return {all.begin(), all.end()};
}

void Level::set_paint_names(SplinelayHandle member, std::vector<std::string> names) const {
    if (members_ && names.empty()) {
        members_->paint_names.erase(member);
    } else if (members_) {
        members_->paint_names[member] = std::move(names);
    }
}

SplinelayVolumes Level::earthworks(const Layout &layout, Status &status) const {
    SplinelayVolumes volumes{};
    status.status = splinelay_level_earthworks(handle_.get(), layout.get(), &volumes, &status);
    return volumes;
}

} // namespace splinelay::host
