// Godot's plain value types, laid out as a single-precision build of the engine has them.
#pragma once

#include <cstdint>

namespace gd {

struct Vector2 {
    float x = 0, y = 0;
};

struct Vector3 {
    float x = 0, y = 0, z = 0;
};

struct Color {
    float r = 0, g = 0, b = 0, a = 1;
};

struct Rect2i {
    int32_t x = 0, y = 0, width = 0, height = 0;
};

struct Aabb {
    Vector3 position, size;
};

struct Transform3D {
    /// The basis, row by row: its columns are the axes.
    Vector3 rows[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Vector3 origin;
};

} // namespace gd
