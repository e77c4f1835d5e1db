// Where Mesh.surface_get_arrays() and ArrayMesh.add_surface_from_arrays() keep each attribute.
#pragma once

namespace splinelay::godot::surface {

constexpr int positions = 0;
constexpr int normals = 1;
constexpr int tangents = 2;
constexpr int colors = 3;
constexpr int uvs = 4;
constexpr int second_uvs = 5;
constexpr int first_custom = 6;
constexpr int indices = 12;
constexpr int array_count = 13;

/// Mesh.ArrayFormat's bits for four floats in one of the custom attributes.
constexpr int custom_floats_format(int attribute) {
    constexpr int rgba_float = 7, first_shift = 13, bits = 3;
    return rgba_float << (first_shift + bits * attribute);
}

/// Mesh.PRIMITIVE_TRIANGLES.
constexpr int triangles = 3;

} // namespace splinelay::godot::surface
