#include "scene_file/ground_export.h"

#include "convert.h"
#include "gd/packed.h"
#include "level/ground.h"
#include "scene_file/ground_source.h"
#include "surface.h"
#include "world.h"

#include <cmath>
#include <cstring>

namespace splinelay::godot {
namespace {

/// A scene file's columns run along X, and its rows along Z.
bool is_aligned(const host::TerrainGrid &grid) {
    constexpr double slight = 1e-6;
    return std::abs(grid.column_step.z) < slight * grid.column_step.x &&
           std::abs(grid.row_step.x) < slight * grid.row_step.z;
}

/// Gives the aligned grid that covers a turned one, with cells as fine.
host::TerrainGrid aligned_over(const host::TerrainGrid &turned) {
    SplinelayBounds box{turned.origin, turned.origin};
    for (const double column : {0.0, turned.columns - 1.0}) {
        for (const double row : {0.0, turned.rows - 1.0}) {
            box = including(box, turned.place_of(column, row));
        }
    }
    const double width = box.max.x - box.min.x, depth = box.max.z - box.min.z;
    const double finest = std::min(std::hypot(turned.column_step.x, turned.column_step.z),
                                   std::hypot(turned.row_step.x, turned.row_step.z));
    constexpr double most_cells = 8192;
    const auto cells_in = [&](double length) { return std::clamp(std::round(length / finest), 1.0, most_cells); };
    return {static_cast<uint32_t>(cells_in(width)) + 1,
            static_cast<uint32_t>(cells_in(depth)) + 1,
            box.min,
            {width / cells_in(width), 0, 0},
            {0, 0, depth / cells_in(depth)}};
}

/// Gives bilinear heights on another grid. Beyond the first one's edge they are those of that edge.
std::vector<float> resampled(const host::TerrainGrid &from, const std::vector<float> &heights,
                             const host::TerrainGrid &to) {
    const SplinelayVec3 &across = from.column_step, &down = from.row_step;
    const double area = across.x * down.z - across.z * down.x;
    std::vector<float> result;
    for (uint32_t row = 0; row < to.rows; ++row) {
        for (uint32_t column = 0; column < to.columns; ++column) {
            const SplinelayVec3 place = to.place_of(column, row);
            const double x = place.x - from.origin.x, z = place.z - from.origin.z;
            const double u = std::clamp((x * down.z - z * down.x) / area, 0.0, from.columns - 1.0);
            const double v = std::clamp((across.x * z - across.z * x) / area, 0.0, from.rows - 1.0);
            const double left = std::min(std::floor(u), from.columns - 2.0),
                         top = std::min(std::floor(v), from.rows - 2.0);
            const float *first = &heights[static_cast<size_t>(top * from.columns + left)];
            const auto along = [&](const float *pair) { return pair[0] + (pair[1] - pair[0]) * (u - left); };
            result.push_back(
                static_cast<float>(along(first) + (along(first + from.columns) - along(first)) * (v - top)));
        }
    }
    return result;
}

void append_little_endian(std::string &bytes, uint32_t bits, size_t size) {
    for (size_t index = 0; index < size; ++index, bits >>= 8U) {
        bytes += static_cast<char>(bits & UINT8_MAX);
    }
}

/// Whether rays for the terrain would hit this shape, CSG shape, grid map or map of patches.
bool is_terrain(const gd::Variant &node) {
    const bool is_shape = node.is_a("CollisionShape3D") || node.is_a("CollisionPolygon3D");
    const gd::Variant body = is_shape ? node.call("get_parent") : node;
    const bool is_on = node.is_a("CSGShape3D")
                           ? node.call("is_root_shape").to_bool() && node.get("use_collision").to_bool()
                           : !node.get("disabled").to_bool();
    return is_on && (body.get("collision_layer").to_int() & terrain_layers()) != 0 && shapes_the_ground(node);
}

/// Gives the corners of its triangles in the world, or null if it has none to give.
gd::Variant corners_of(const gd::Variant &node) {
    if (node.is_a("SplinelayPatches3D")) {
        gd::Variant corners = gd::Variant::construct(gd::Type::packed_vector3s);
        for (const gd::Variant &patch : node.call("find_children", "*", "MeshInstance3D", true, false).items()) {
            corners.call("append_array",
                         gd::multiply(patch.call("get_global_transform"), patch.call("get_mesh").call("get_faces")));
        }
        return corners;
    }
    const gd::Variant shape = node.is_a("CSGShape3D") ? node.call("bake_collision_shape") : node.get("shape");
    if (!shape.is_a("Shape3D")) {
        return {};
    }
    const gd::Variant faces = shape.is_a("ConcavePolygonShape3D") ? shape : shape.call("get_debug_mesh");
    return gd::multiply(node.call("get_global_transform"), faces.call("get_faces"));
}

} // namespace

void GroundExport::write_heights(const host::TerrainGrid &grid, const std::vector<float> &heights,
                                 host::SceneGround &ground) const {
    ground.columns = grid.columns;
    ground.rows = grid.rows;
    ground.origin = host::from_host(world().def(), grid.origin);
    ground.extent[0] = grid.column_step.x * (grid.columns - 1) * centimetres_per_metre;
    ground.extent[1] = grid.row_step.z * (grid.rows - 1) * centimetres_per_metre;
    ground.has_height_range = 1;
    double low = HUGE_VAL, high = -HUGE_VAL;
    bool has_holes = false;
    for (const double height : heights) {
        has_holes = has_holes || !std::isfinite(height);
        low = std::isfinite(height) ? std::min(low, height) : low;
        high = std::isfinite(height) ? std::max(high, height) : high;
    }
    // Whole metres are easy to read, and the range must not be empty.
    low = low <= high ? std::floor(low) : 0;
    high = std::max(std::ceil(high), low + 1);
    ground.height_range[0] = low * centimetres_per_metre;
    ground.height_range[1] = high * centimetres_per_metre;

    // Only floats can say that there is no height.
    std::string bytes;
    for (const float height : heights) {
        const auto share = static_cast<float>((height - low) / (high - low));
        uint32_t bits = 0;
        std::memcpy(&bits, &share, sizeof bits);
        append_little_endian(bytes, has_holes ? bits : std::lround(share * UINT16_MAX), has_holes ? 4 : 2);
    }
    ground.heightmap = side_files.add("ground", has_holes ? "r32" : "r16", bytes);
}

host::SceneGround GroundExport::of_terrain(Level &level, host::TerrainGrid grid) const {
    const gd::Variant lender = level.terrain().lender();
    const std::optional<GroundSource> source = GroundSource::of(lender);
    host::SceneGround ground;
    if (source && source->is_current) {
        ground = source->ground;
        ground.heightmap = namer.relative(ground.heightmap);
    } else {
        std::vector<float> heights = level.terrain().level().base_heights(grid.whole());
        if (!is_aligned(grid)) {
            warnings.emplace_back("The terrain is turned, which a scene file's cannot be. Its heights are sampled "
                                  "anew, so what stands on it may move a little.");
            const host::TerrainGrid turned = std::exchange(grid, aligned_over(grid));
            heights = resampled(turned, heights, grid);
        }
        write_heights(grid, heights, ground);
    }
    if (source) {
        ground.material = source->ground.material;
        std::copy_n(source->ground.uv_size, 2, ground.uv_size);
    }
    if (lender.is_a("SplinelayTerrain3D")) {
        ground.visible = lender.call("is_visible").to_bool() ? 1 : 0;
        const gd::Variant plain = gd::instantiate("StandardMaterial3D");
        plain.set("albedo_color", lender.get("ground_color"));
        const gd::Variant material = lender.get("material");
        if (!source) {
            namer.offer_look("ground", material.is_a("BaseMaterial3D") ? material : plain);
        }
    }
    return ground;
}

std::optional<host::SceneGround> GroundExport::of_bodies(const std::vector<gd::Variant> &parts) const {
    std::vector<gd::Vector3> corners;
    for (const gd::Variant &part : parts) {
        const gd::Packed<gd::Vector3> own(corners_of(part));
        corners.insert(corners.end(), own.begin(), own.end());
        if (own.empty()) {
            warnings.push_back(part.call("get_name").to_string() + " gives no triangles, so the ground lacks it.");
        }
    }
    if (corners.empty()) {
        return std::nullopt;
    }
    const gd::Variant arrays = gd::Variant::construct(gd::Type::array);
    arrays.call("resize", surface::array_count);
    arrays.set(surface::positions, gd::pack(corners));
    MeshSettings mesh;
    mesh.resource = gd::instantiate("ArrayMesh");
    mesh.resource.call("add_surface_from_arrays", surface::triangles, arrays);
    host::SceneGround ground;
    ground.file = namer.write_mesh(mesh, "ground");
    return ground.file.empty() ? std::nullopt : std::optional(ground);
}

std::optional<host::SceneGround> GroundExport::run(const std::vector<gd::Variant> &nodes, Level &level,
                                                   bool is_needed) const {
    if (const auto grid = level.terrain().level().terrain_grid()) {
        return of_terrain(level, *grid);
    }
    std::vector<gd::Variant> parts;
    std::copy_if(nodes.begin(), nodes.end(), std::back_inserter(parts), is_terrain);
    for (const gd::Variant &node : nodes) {
        std::optional<GroundSource> source = GroundSource::of(node);
        if (source && source->is_current && parts.size() == (node.is_a("StaticBody3D") ? 1 : 0)) {
            source->file() = namer.relative(source->file());
            return source->ground;
        }
        if (source && parts.empty()) {
            warnings.push_back("The imported ground " + source->file() +
                               " is left out, since it has been moved or changed and the level has no shape of it.");
        }
        is_needed = is_needed || source;
    }
    return is_needed ? of_bodies(parts) : std::nullopt;
}

} // namespace splinelay::godot
