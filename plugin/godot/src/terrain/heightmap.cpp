#include "terrain/heightmap.h"

#include "gd/packed.h"

#include <algorithm>
#include <cmath>

namespace splinelay::godot {
namespace {

constexpr double flat_cell_count = 256;
constexpr float least_size = 0.01F;
constexpr float most_size = 1e6F;

BaseHeights refused(std::string problem) {
    return {0, 0, {}, std::move(problem)};
}

std::string too_large(double columns, double rows, const char *advice) {
    const auto spelt = [](double count) { return std::to_string(static_cast<int64_t>(std::min(count, 1e15))); };
    return "The terrain would have " + spelt(columns) + " × " + spelt(rows) +
           " samples, which is more than 4,097 × 4,097. " + advice;
}

/// Gives the red channel, which is 0 for black and 1 for white.
BaseHeights read_pixels(const gd::Variant &heightmap) {
    if (!heightmap.is_a("Image") && !heightmap.is_a("Texture2D")) {
        return refused("heightmap is a " + heightmap.call("get_class").to_string() + ", not an Image or a Texture2D.");
    }
    const gd::Variant given = heightmap.is_a("Image") ? heightmap : heightmap.call("get_image");
    if (!given.object()) {
        // Noise is drawn later, and then emits `changed`.
        const bool is_coming = heightmap.is_a("NoiseTexture2D") && heightmap.get("noise").object();
        return is_coming ? BaseHeights() : refused("heightmap has no pixels. Import it as an Image.");
    }
    const auto columns = static_cast<uint32_t>(given.call("get_width").to_int());
    const auto rows = static_cast<uint32_t>(given.call("get_height").to_int());
    if (columns < 2 || rows < 2) {
        return refused("heightmap needs at least 2 × 2 pixels.");
    }
    if (static_cast<double>(columns) * rows > most_node_samples) {
        return refused(too_large(columns, rows, "Use a smaller heightmap."));
    }
    const gd::Variant image = given.call("duplicate");
    if (image.call("is_compressed").to_bool() && image.call("decompress").to_int() != 0) {
        return refused("heightmap is compressed in a way that cannot be read. Import it as an Image.");
    }
    image.call("clear_mipmaps");
    image.call("convert", format_red_float);
    const gd::Packed<float> pixels(image.call("get_data").call("to_float32_array"));
    if (pixels.size() != size_t{columns} * rows) {
        return refused("heightmap has a format that cannot be read.");
    }
    return {columns, rows, {pixels.begin(), pixels.end()}, std::nullopt};
}

/// At its ends it gives the very value, even beside one that is not finite.
float mix(float from, float to, float share) {
    return share == 0 ? from : from + (to - from) * share;
}

/// Divides each cell into `across` × `down`, with bilinear heights.
BaseHeights divided(const BaseHeights &coarse, uint32_t across, uint32_t down) {
    BaseHeights fine{(coarse.columns - 1) * across + 1, (coarse.rows - 1) * down + 1, {}, std::nullopt};
    fine.heights.reserve(size_t{fine.columns} * fine.rows);
    const auto along_row = [&](size_t coarse_row, uint32_t column) {
        const float *row = &coarse.heights[std::min<size_t>(coarse_row, coarse.rows - 1) * coarse.columns];
        const uint32_t left = column / across;
        const float share = static_cast<float>(column % across) / static_cast<float>(across);
        return mix(row[left], row[std::min(left + 1, coarse.columns - 1)], share);
    };
    for (uint32_t row = 0; row < fine.rows; ++row) {
        const float share = static_cast<float>(row % down) / static_cast<float>(down);
        for (uint32_t column = 0; column < fine.columns; ++column) {
            fine.heights.push_back(mix(along_row(row / down, column), along_row(row / down + 1, column), share));
        }
    }
    return fine;
}

} // namespace

BaseHeights read_heightmap(const TerrainSettings &settings, const gd::Vector3 &scale) {
    const float width = settings.size.to_vector2().x * scale.x;
    const float depth = settings.size.to_vector2().y * scale.z;
    const auto [black, white] = settings.height_range.to_vector2();
    if (!(width >= least_size && width <= most_size && depth >= least_size && depth <= most_size)) {
        return refused("size must be from 1 cm to 1,000 km each way, and is " + settings.size.to_string() + ".");
    }
    if (!(std::abs(black) <= most_size && std::abs(white) <= most_size)) {
        return refused("height_range must be within 1,000 km, and is " + settings.height_range.to_string() + ".");
    }
    if (!(settings.cell_size >= 0)) {
        return refused("cell_size must be zero or more.");
    }

    BaseHeights base{2, 2, {0, 0, 0, 0}, std::nullopt};
    double cell_size = settings.cell_size;
    if (settings.heightmap.object()) {
        base = read_pixels(settings.heightmap);
        for (float &height : base.heights) {
            height = (black + height * (white - black)) * scale.y;
        }
    } else if (cell_size == 0) {
        cell_size = std::max(width, depth) / flat_cell_count;
    }
    if (base.heights.empty() || cell_size == 0) {
        return base;
    }

    // The allowance keeps a cell of just the size from being divided over a rounding error.
    const auto parts_of = [&](double cell) { return std::max(1.0, std::ceil(cell / cell_size - 1e-4)); };
    const double across = parts_of(width / (base.columns - 1.0));
    const double down = parts_of(depth / (base.rows - 1.0));
    const double columns = (base.columns - 1) * across + 1;
    const double rows = (base.rows - 1) * down + 1;
    if (columns * rows > most_node_samples) {
        return refused(too_large(columns, rows, "Raise cell_size."));
    }
    return divided(base, static_cast<uint32_t>(across), static_cast<uint32_t>(down));
}

} // namespace splinelay::godot
