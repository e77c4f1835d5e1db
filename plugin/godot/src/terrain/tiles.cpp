#include "terrain/tiles.h"

#include "splinelay/host/hash.h"
#include "terrain/tile_surface.h"

#include <cmath>
#include <set>

namespace splinelay::godot {
namespace {

constexpr uint32_t side = SPLINELAY_TERRAIN_TILE_SIDE;
/// This many are enough for the library's threads, and keep the memory of a whole rebuild small.
constexpr size_t tiles_per_call = 64;

uint32_t tile_count(uint32_t samples) {
    return (samples - 2) / side + 1;
}

} // namespace

Tiles::Tiles(gd::Variant root, const host::TerrainGrid &grid, const gd::Vector2 &size)
    : root_(std::move(root)), grid_(grid),
      size_(size), cell_{size.x / static_cast<float>(grid.columns - 1), size.y / static_cast<float>(grid.rows - 1)},
      tiles_across_(tile_count(grid.columns)) {
    for (uint32_t row = 0; row < tile_count(grid.rows); ++row) {
        for (uint32_t column = 0; column < tiles_across_; ++column) {
            add_tile(column, row);
        }
    }
}

void Tiles::add_tile(uint32_t column, uint32_t row) {
    Tile &tile = tiles_.emplace_back();
    tile.samples = {column * side, row * side, std::min(side + 1, grid_.columns - column * side),
                    std::min(side + 1, grid_.rows - row * side)};
    tile.body = gd::instantiate("StaticBody3D");
    tile.body.call("set_name", "Tile_" + std::to_string(column) + "_" + std::to_string(row));
    tile.body.call("set_position", gd::Vector3{static_cast<float>(tile.samples.column) * cell_.x - size_.x / 2, 0,
                                               static_cast<float>(tile.samples.row) * cell_.y - size_.y / 2});
    tile.visual = gd::instantiate("MeshInstance3D");
    tile.visual.call("set_name", "Mesh");
    tile.body.call("add_child", tile.visual);
    tile.shape = gd::instantiate("CollisionShape3D");
    tile.shape.call("set_name", "Shape");
    tile.body.call("add_child", tile.shape);
    root_.call("add_child", tile.body);
}

bool Tiles::suit(const host::TerrainGrid &grid, const gd::Vector2 &size) const {
    // The scale that is read from a turned node varies in its last digits.
    const auto is_same = [](float one, float other) { return std::abs(one - other) <= 1e-6F * one; };
    return grid.columns == grid_.columns && grid.rows == grid_.rows && is_same(size.x, size_.x) &&
           is_same(size.y, size_.y) && std::all_of(tiles_.begin(), tiles_.end(), std::mem_fn(&Tile::exists));
}

void Tiles::dress(const TerrainSettings &settings, const gd::Variant &material) {
    has_collision_ = settings.collision != 0;
    for (const Tile &tile : tiles_) {
        tile.body.call("set_collision_layer", settings.nodes.collision_layer);
        tile.body.call("set_collision_mask", settings.nodes.collision_mask);
        tile.body.call("set_physics_material_override", settings.nodes.physics_material);
        tile.visual.call("set_material_override", material);
        tile.visual.call("set_layer_mask", settings.nodes.render_layers);
        tile.visual.call("set_cast_shadows_setting", settings.cast_shadows);
    }
}

host::Status Tiles::show(const host::Level &level, const std::vector<host::TerrainWindow> &changed,
                         const std::vector<std::string> &paints) {
    // A sample moves its neighbours' normals, and so the cells up to two before it and one after.
    std::set<size_t> reached;
    for (const host::TerrainWindow &window : changed) {
        const host::TerrainWindow around = grid_.grown(window, 2);
        for (uint32_t row = around.row / side; row <= (around.row + around.rows - 2) / side; ++row) {
            for (uint32_t column = around.column / side; column <= (around.column + around.columns - 2) / side;
                 ++column) {
                reached.insert(size_t{row} * tiles_across_ + column);
            }
        }
    }

    const std::vector<size_t> due(reached.begin(), reached.end());
    host::Status status;
    for (size_t first = 0; first < due.size() && status.ok(); first += tiles_per_call) {
        std::vector<host::TerrainWindow> windows;
        for (size_t at = first; at < std::min(first + tiles_per_call, due.size()); ++at) {
            windows.push_back(grid_.grown(tiles_[due[at]].samples, 1));
        }
        const std::vector<host::ShapedTile> shaped = level.shape_terrain(windows, paints, status);
        for (size_t at = 0; at < shaped.size(); ++at) {
            show(tiles_[due[first + at]], shaped[at]);
        }
    }
    return status;
}

void Tiles::show(Tile &tile, const host::ShapedTile &shaped) const {
    host::Hash hash;
    hash.add(has_collision_, shaped.paint_count() > TileSurface::paints_in_color)
        .add_all(shaped.heights)
        .add_all(shaped.holes);
    // A tile without paint stays as it is when the list of paints changes.
    if (std::any_of(shaped.weights.begin(), shaped.weights.end(), [](uint8_t weight) { return weight != 0; })) {
        hash.add_all(shaped.weights);
    }
    if (!tile.exists() || std::exchange(tile.shown, hash.value()) == hash.value()) {
        return;
    }
    const TileSurface surface(shaped, tile.samples, cell_);
    tile.visual.call("set_mesh", surface.mesh(grid_));
    if (has_collision_) {
        surface.fill(tile.shape);
    } else {
        tile.shape.call("set_shape", gd::Variant());
    }
}

double Tiles::height_at(const host::Level &level, const gd::Vector3 &place) const {
    const double x = (double{place.x} / size_.x + 0.5) * (grid_.columns - 1);
    const double z = (double{place.z} / size_.y + 0.5) * (grid_.rows - 1);
    if (!(x >= 0 && z >= 0 && x <= grid_.columns - 1 && z <= grid_.rows - 1)) {
        return NAN;
    }
    const host::TerrainWindow cell{std::min(static_cast<uint32_t>(x), grid_.columns - 2),
                                   std::min(static_cast<uint32_t>(z), grid_.rows - 2), 2, 2};
    host::Status status;
    const std::vector<host::ShapedTile> shaped = level.shape_terrain({cell}, {}, status);
    if (shaped.empty() || std::count(shaped[0].holes.begin(), shaped[0].holes.end(), 1) > 0) {
        return NAN;
    }
    const std::vector<float> &corners = shaped[0].heights;
    if (!std::all_of(corners.begin(), corners.end(), [](float height) { return std::isfinite(height); })) {
        return NAN;
    }
    const double across = x - cell.column;
    const double down = z - cell.row;
    const double beside = corners[across > down ? 1 : 2];
    return corners[0] + std::max(across, down) * (beside - corners[0]) + std::min(across, down) * (corners[3] - beside);
}

gd::Variant Tiles::nodes() const {
    gd::Variant bodies = gd::array_of("Node3D");
    for (const Tile &tile : tiles_) {
        if (tile.body.object()) {
            bodies.call("append", tile.body);
        }
    }
    return bodies;
}

} // namespace splinelay::godot
