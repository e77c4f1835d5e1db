#include "level/terrain_methods.h"

#include "convert.h"
#include "gd/method.h"
#include "gd/packed.h"
#include "level/level.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

using gd::Type;
using gd::Variant;

constexpr const char *no_terrain = "The level has no terrain. Call lend_terrain() first.";
/// This is the library's limit, which is checked here before the weights are in memory.
constexpr size_t most_paints = 64;

Variant rectangle_of(const host::TerrainWindow &window) {
    return gd::Rect2i{static_cast<int32_t>(window.column), static_cast<int32_t>(window.row),
                      static_cast<int32_t>(window.columns), static_cast<int32_t>(window.rows)};
}

/// Gives nothing unless the value is a Rect2i on the grid.
std::optional<host::TerrainWindow> window_of(const Variant &rectangle, const host::TerrainGrid &grid) {
    const auto [x, y, width, height] = rectangle.to_rect2i();
    const host::TerrainWindow window{static_cast<uint32_t>(x), static_cast<uint32_t>(y), static_cast<uint32_t>(width),
                                     static_cast<uint32_t>(height)};
    return std::min({x, y, width, height}) >= 0 && grid.contains(window) ? std::optional(window) : std::nullopt;
}

std::string off_the_grid(const Variant &rectangle, const host::TerrainGrid &grid) {
    return rectangle.to_string() + " is not a Rect2i within the terrain's " + std::to_string(grid.columns) + " × " +
           std::to_string(grid.rows) + " samples.";
}

Variant lend_terrain(Level &level, const Variant &lender, const Variant &placement, const Variant &columns,
                     const Variant &packed) {
    const gd::Packed<float> heights(packed);
    const auto width = static_cast<size_t>(std::max<int64_t>(columns.to_int(), 0));
    if (!lender.object()) {
        return "The lender is null.";
    }
    if (width < 2 || heights.size() % width != 0 || heights.size() / width < 2) {
        return std::to_string(heights.size()) + " heights are not two or more whole rows of " + columns.to_string() +
               " columns, of which there must be two or more.";
    }
    if (heights.size() > most_terrain_samples) {
        return "A terrain may have at most 8,193 × 8,193 samples.";
    }
    const Variant basis = placement.get("basis");
    const host::TerrainGrid grid{static_cast<uint32_t>(width), static_cast<uint32_t>(heights.size() / width),
                                 widen(placement.to_transform().origin), widen(basis.get("x").to_vector3()),
                                 widen(basis.get("z").to_vector3())};
    return level.lend_terrain(lender, grid, {heights.begin(), heights.end()}).value_or("");
}

Variant set_base_heights(Level &level, const Variant &rectangle, const Variant &packed) {
    const std::optional<host::TerrainGrid> grid = level.terrain().level().terrain_grid();
    if (!grid) {
        return no_terrain;
    }
    const std::optional<host::TerrainWindow> window = window_of(rectangle, *grid);
    if (!window) {
        return off_the_grid(rectangle, *grid);
    }
    const gd::Packed<float> heights(packed);
    const host::Status status = level.terrain().level().set_base_heights(*window, {heights.begin(), heights.end()});
    level.queue_settle();
    return status.ok() ? "" : status.message;
}

Variant take_dirty_tiles(Level &level) {
    Variant tiles = Variant::construct(Type::array);
    for (const host::TerrainWindow &tile : level.terrain().take_dirty_tiles()) {
        tiles.call("append", rectangle_of(tile));
    }
    return tiles;
}

Variant describe(const host::ShapedTile &tile, const std::vector<std::string> &paints) {
    const Variant weights = gd::dictionary({});
    for (size_t paint = 0; paint < paints.size(); ++paint) {
        weights.set(paints[paint], gd::pack(tile.weights_of(paint)));
    }
    return gd::dictionary({{"window", rectangle_of(tile.window)},
                           {"heights", gd::pack(tile.heights)},
                           {"holes", gd::pack(tile.holes)},
                           {"weights", weights}});
}

Variant shape_terrain(Level &level, const Variant &rectangles, const Variant &labels) {
    Variant shaped = Variant::construct(Type::array);
    const auto refuse = [&](const std::string &problem) {
        gd::print_warning("SplinelayLevel.shape_terrain: " + problem);
        return shaped;
    };
    const std::optional<host::TerrainGrid> grid = level.terrain().level().terrain_grid();
    if (!grid) {
        return refuse(no_terrain);
    }
    std::vector<host::TerrainWindow> windows;
    size_t sample_count = 0;
    for (const Variant &rectangle : rectangles.items()) {
        const std::optional<host::TerrainWindow> window = window_of(rectangle, *grid);
        if (!window) {
            return refuse(off_the_grid(rectangle, *grid));
        }
        windows.push_back(*window);
        sample_count += host::sample_count(*window);
    }
    const std::vector<std::string> paints = gd::strings_of(labels);
    if (sample_count > most_terrain_samples || paints.size() > most_paints) {
        return refuse("One call gives at most 8,193 × 8,193 samples and 64 paints.");
    }
    host::Status status;
    for (const host::ShapedTile &tile : level.terrain().level().shape_terrain(windows, paints, status)) {
        shaped.call("append", describe(tile, paints));
    }
    return status.ok() ? shaped : refuse(status.message);
}

} // namespace

std::vector<gd::Method> terrain_methods() {
    const gd::Argument lender{"lender", gd::ValueType::node("Object")};
    const gd::Argument heights{"heights", Type::packed_floats};
    const std::string result = " Returns what is wrong, or an empty text.";
    return {
        gd::method<Level>(
            "lend_terrain", {lender, {"grid", Type::transform3d}, {"columns", Type::integer}, heights}, Type::string,
            "Gives the splines a terrain to shape and to stand on. The level copies the base [param heights], which "
            "go row by row, in metres above the origin of [param grid]; [constant @GDScript.NAN] is no ground. The X "
            "axis of [param grid] leads to the next column and its Z axis to the next row, and both must be level. "
            "The splines' rays pass through the collision of [param lender]. A level has one terrain, which only its "
            "lender can replace." +
                result,
            lend_terrain),
        gd::method<Level>("remove_terrain", {lender}, {},
                          "Takes the terrain back, if it is this lender's. Call it when that leaves the tree.",
                          &Level::remove_terrain),
        gd::method<Level>("get_terrain_lender", {}, gd::ValueType::node("Object"),
                          "Whose terrain the splines shape, or [code]null[/code].",
                          [](Level &level) { return level.terrain().lender(); }),
        gd::method<Level>("set_base_heights", {{"window", Type::rect2i}, heights}, Type::string,
                          "Replaces a rectangle of the base, as after sculpting. Never give it shaped heights." +
                              result,
                          set_base_heights),
        gd::method<Level>("take_dirty_tiles", {}, Type::array,
                          "A [Rect2i] of samples for each tile that may have changed since the last call. A tile has "
                          "64 × 64 samples, or fewer at the far edges. One that was never listed is the base. Only "
                          "the lender may call this.",
                          take_dirty_tiles),
        gd::method<Level>(
            "shape_terrain", {{"windows", Type::array}, {"paints", Type::packed_strings}}, Type::array,
            "A [Dictionary] for each [Rect2i] of samples, as the splines shape it. It has the [code]window[/code], "
            "its [code]heights[/code] row by row, [code]holes[/code] with a 1 for each sample whose four cells are "
            "left out, and [code]weights[/code], which has bytes from 0 to 255 under each label of [param paints]. "
            "A bad argument gives a warning and an empty array.",
            shape_terrain),
        gd::method<Level>("get_paint_labels", {}, Type::packed_strings,
                          "The labels of all the splines' [SplinelayPaint]s, sorted.",
                          [](Level &level) { return gd::packed_strings(level.terrain().level().paint_names()); }),
    };
}

} // namespace splinelay::godot
