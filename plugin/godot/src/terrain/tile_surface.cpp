#include "terrain/tile_surface.h"

#include "gd/packed.h"
#include "surface.h"

#include <cmath>

namespace splinelay::godot {
namespace {

constexpr size_t indices_per_cell = 6;

template <typename Item, typename Make> gd::Variant pack_each(size_t count, const Make &make) {
    return gd::pack<Item>(count, [&](Item *out) {
        for (size_t index = 0; index < count; ++index) {
            out[index] = make(index);
        }
    });
}

gd::Vector3 unit(float x, float y, float z) {
    const float length = std::sqrt(x * x + y * y + z * z);
    return {x / length, y / length, z / length};
}

} // namespace

TileSurface::TileSurface(const host::ShapedTile &shaped, const host::TerrainWindow &samples, const gd::Vector2 &cell)
    : shaped_(shaped), samples_(samples), cell_(cell) {
    const auto is_solid = [&](int32_t vertex) {
        const size_t sample = sample_of(vertex);
        return shaped.holes[sample] == 0 && std::isfinite(shaped.heights[sample]);
    };
    const auto columns = static_cast<int32_t>(samples.columns);
    const auto rows = static_cast<int32_t>(samples.rows);
    indices_.reserve(indices_per_cell * vertex_count());
    for (int32_t row = 0; row + 1 < rows; ++row) {
        for (int32_t column = 0; column + 1 < columns; ++column) {
            const int32_t first = row * columns + column;
            const int32_t last = first + columns + 1;
            // The diagonal is the library's, so that pieces stand on just what is drawn.
            if (is_solid(first) && is_solid(first + 1) && is_solid(last - 1) && is_solid(last)) {
                indices_.insert(indices_.end(), {first, first + 1, last, first, last, last - 1});
            }
        }
    }
}

size_t TileSurface::sample_of(size_t vertex) const {
    const host::TerrainWindow &outer = shaped_.window;
    const size_t row = samples_.row - outer.row + vertex / samples_.columns;
    return row * outer.columns + samples_.column - outer.column + vertex % samples_.columns;
}

gd::Vector3 TileSurface::position_of(size_t vertex) const {
    const float height = shaped_.heights[sample_of(vertex)];
    const size_t row = vertex / samples_.columns;
    // No triangle uses a vertex without a height, but the mesh's bounds must stay finite.
    return {static_cast<float>(vertex % samples_.columns) * cell_.x, std::isfinite(height) ? height : 0,
            static_cast<float>(row) * cell_.y};
}

gd::Vector2 TileSurface::gradient_at(size_t vertex) const {
    const size_t sample = sample_of(vertex);
    const auto rise = [&](size_t place, size_t count, size_t stride, float spacing) {
        const bool has_before = place > 0 && std::isfinite(shaped_.heights[sample - stride]);
        const bool has_after = place + 1 < count && std::isfinite(shaped_.heights[sample + stride]);
        const float before = shaped_.heights[has_before ? sample - stride : sample];
        const float after = shaped_.heights[has_after ? sample + stride : sample];
        const float slope = (after - before) / (has_before && has_after ? 2 * spacing : spacing);
        return std::isfinite(slope) ? slope : 0;
    };
    const host::TerrainWindow &outer = shaped_.window;
    return {rise(sample % outer.columns, outer.columns, 1, cell_.x),
            rise(sample / outer.columns, outer.rows, outer.columns, cell_.y)};
}

float TileSurface::weight_of(size_t vertex, size_t paint) const {
    const size_t paint_count = shaped_.paint_count();
    const uint8_t weight = paint < paint_count ? shaped_.weights[sample_of(vertex) * paint_count + paint] : 0;
    return static_cast<float>(weight) / UINT8_MAX;
}

gd::Variant TileSurface::mesh(const host::TerrainGrid &grid) const {
    if (indices_.empty()) {
        return {};
    }
    std::vector<gd::Vector3> normals;
    std::vector<float> tangents;
    for (size_t vertex = 0; vertex < vertex_count(); ++vertex) {
        const gd::Vector2 gradient = gradient_at(vertex);
        const gd::Vector3 tangent = unit(1, gradient.x, 0);
        normals.push_back(unit(-gradient.x, 1, -gradient.y));
        tangents.insert(tangents.end(), {tangent.x, tangent.y, tangent.z, 1});
    }
    const auto uv_of = [&](size_t vertex) {
        const size_t column = samples_.column + vertex % samples_.columns;
        const size_t row = samples_.row + vertex / samples_.columns;
        return gd::Vector2{static_cast<float>(column) / static_cast<float>(grid.columns - 1),
                           static_cast<float>(row) / static_cast<float>(grid.rows - 1)};
    };
    const gd::Variant arrays = gd::Variant::construct(gd::Type::array);
    arrays.call("resize", surface::array_count);
    arrays.set(surface::positions,
               pack_each<gd::Vector3>(vertex_count(), [&](size_t vertex) { return position_of(vertex); }));
    arrays.set(surface::normals, gd::pack(normals));
    arrays.set(surface::tangents, gd::pack(tangents));
    arrays.set(surface::uvs, pack_each<gd::Vector2>(vertex_count(), uv_of));
    arrays.set(
        surface::colors, pack_each<gd::Color>(vertex_count(), [&](size_t vertex) {
            return gd::Color{weight_of(vertex, 0), weight_of(vertex, 1), weight_of(vertex, 2), weight_of(vertex, 3)};
        }));
    // These are floats, because the Compatibility renderer reads only the first of a custom attribute's four bytes.
    const bool has_more_paints = shaped_.paint_count() > paints_in_color;
    if (has_more_paints) {
        arrays.set(surface::first_custom, pack_each<float>(4 * vertex_count(), [&](size_t at) {
                       return weight_of(at / 4, paints_in_color + at % 4);
                   }));
    }
    arrays.set(surface::indices, gd::pack(indices_));
    gd::Variant mesh = gd::instantiate("ArrayMesh");
    mesh.call("add_surface_from_arrays", surface::triangles, arrays, gd::Variant::construct(gd::Type::array),
              gd::dictionary({}), has_more_paints ? surface::custom_floats_format(0) : 0);
    return mesh;
}

void TileSurface::fill(const gd::Variant &collision_shape) const {
    collision_shape.call("set_shape", gd::Variant());
    // A height field is far cheaper than triangles, but it has square cells, and its holes are not whole cells.
    const bool is_whole = indices_.size() == indices_per_cell * (samples_.columns - 1) * (samples_.rows - 1);
    if (is_whole && std::abs(cell_.x - cell_.y) <= 1e-6F * cell_.x) {
        fill_with_heights(collision_shape);
    } else if (!indices_.empty()) {
        const gd::Variant shape = gd::instantiate("ConcavePolygonShape3D");
        shape.call("set_faces",
                   pack_each<gd::Vector3>(indices_.size(), [&](size_t at) { return position_of(indices_[at]); }));
        collision_shape.call("set_transform", gd::Transform3D{});
        collision_shape.call("set_shape", shape);
    }
}

// Godot splits a height field's cells along the other diagonal, so the field is turned by a quarter: its rows are the
// tile's columns, from the last to the first.
void TileSurface::fill_with_heights(const gd::Variant &collision_shape) const {
    const float cell = cell_.x;
    const gd::Variant shape = gd::instantiate("HeightMapShape3D");
    shape.call("set_map_width", samples_.rows);
    shape.call("set_map_depth", samples_.columns);
    shape.call("set_map_data", pack_each<float>(vertex_count(), [&](size_t index) {
                   const size_t column = samples_.columns - 1 - index / samples_.rows;
                   return shaped_.heights[sample_of(index % samples_.rows * samples_.columns + column)] / cell;
               }));
    const gd::Vector3 middle{cell * static_cast<float>(samples_.columns - 1) / 2, 0,
                             cell * static_cast<float>(samples_.rows - 1) / 2};
    collision_shape.call("set_transform", gd::Transform3D{{{0, 0, -cell}, {0, cell, 0}, {cell, 0, 0}}, middle});
    collision_shape.call("set_shape", shape);
}

} // namespace splinelay::godot
