// Makes a terrain of a scene's heightmap, sample for sample as the command does.
#include "splinelay/host/scene_file.h"

#include <array>
#include <cmath>

namespace splinelay::host {
namespace {

// These are the command's limits on the parts of a cell's side, and the library's on a terrain's cells.
constexpr double most_divisions = 256;
constexpr double most_cells = 262144;
constexpr double centimetres_per_metre = 100;

double sign_of(SplinelayAxis axis) {
    return axis < SPLINELAY_AXIS_NEGATIVE_X ? 1 : -1;
}

} // namespace

SplinelayVec3 to_host(const WorldDef &world, const SplinelayVec3 &ours) {
    std::array<double, 3> hosts{};
    hosts[world.forward % 3] = ours.x * sign_of(world.forward) / world.centimetres_per_unit;
    hosts[world.right % 3] = ours.y * sign_of(world.right) / world.centimetres_per_unit;
    hosts[world.up % 3] = ours.z * sign_of(world.up) / world.centimetres_per_unit;
    return {hosts[0], hosts[1], hosts[2]};
}

SplinelayVec3 from_host(const WorldDef &world, const SplinelayVec3 &hosts) {
    const auto along = [&](SplinelayAxis axis) {
        return std::array{hosts.x, hosts.y, hosts.z}[axis % 3] * sign_of(axis) * world.centimetres_per_unit;
    };
    return {along(world.forward), along(world.right), along(world.up)};
}

SceneGround::Terrain SceneGround::terrain(const WorldDef &world, uint32_t file_columns,
                                          const std::vector<float> &samples) const {
    const size_t file_rows = file_columns > 1 ? samples.size() / file_columns : 0;
    if (file_rows < 2) {
        return {};
    }
    const std::array<double, 2> cells{file_columns - 1.0, static_cast<double>(file_rows - 1)};
    const double widest = std::max(extent[0] / cells[0], extent[1] / cells[1]);
    const double most = std::min(most_divisions, std::floor(most_cells / std::max(cells[0], cells[1])));
    const double divisions = std::max(1.0, cell_size > 0 ? std::min(std::ceil(widest / cell_size - 1e-6), most) : 1);
    const bool are_shares = has_height_range != 0 && sample_unit == 0;
    const double low = are_shares ? height_range[0] : 0;
    const double unit = sample_unit != 0 ? sample_unit : centimetres_per_metre;
    const double rise = are_shares ? height_range[1] - low : unit;

    Terrain made;
    made.grid.columns = static_cast<uint32_t>(cells[0] * divisions) + 1;
    made.grid.rows = static_cast<uint32_t>(cells[1] * divisions) + 1;
    made.grid.origin = to_host(world, {origin.x, origin.y, origin.z + low});
    made.grid.column_step = to_host(world, {extent[0] / (cells[0] * divisions), 0, 0});
    made.grid.row_step = to_host(world, {0, extent[1] / (cells[1] * divisions), 0});
    made.heights.reserve(sample_count(made.grid.whole()));
    const auto parts = static_cast<size_t>(divisions);
    for (size_t row = 0; row < made.grid.rows; ++row) {
        for (size_t column = 0; column < made.grid.columns; ++column) {
            // Each of the file's cells is two triangles, split from its first sample to its last.
            const double across = static_cast<double>(column % parts) / divisions;
            const double down = static_cast<double>(row % parts) / divisions;
            const size_t first = row / parts * file_columns + column / parts;
            const size_t right = across > 0 ? 1 : 0;
            const size_t below = down > 0 ? file_columns : 0;
            const double level = samples[first] * (1 - std::max(across, down)) +
                                 samples[first + right] * std::max(across - down, 0.0) +
                                 samples[first + below] * std::max(down - across, 0.0) +
                                 samples[first + right + below] * std::min(across, down);
            made.heights.push_back(static_cast<float>(level * rise / world.centimetres_per_unit));
        }
    }
    return made;
}

} // namespace splinelay::host
