// The little vector arithmetic that the host layer needs.
#pragma once

#include <splinelay.h>

#include <array>
#include <cmath>

namespace splinelay::host::vector {

inline SplinelayVec3 operator+(const SplinelayVec3 &a, const SplinelayVec3 &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline SplinelayVec3 operator-(const SplinelayVec3 &a, const SplinelayVec3 &b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline SplinelayVec3 operator*(const SplinelayVec3 &a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

inline SplinelayVec3 operator*(const SplinelayVec3 &a, const SplinelayVec3 &b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

inline double dot(const SplinelayVec3 &a, const SplinelayVec3 &b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline SplinelayVec3 cross(const SplinelayVec3 &a, const SplinelayVec3 &b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(const SplinelayVec3 &a) {
    return std::sqrt(dot(a, a));
}

inline SplinelayVec3 unit_or(const SplinelayVec3 &a, const SplinelayVec3 &fallback) {
    return length(a) > 0 ? a * (1 / length(a)) : fallback;
}

inline SplinelayVec3 rotate(const SplinelayQuat &by, const SplinelayVec3 &a) {
    const SplinelayVec3 axis{by.x, by.y, by.z};
    return a + cross(axis, cross(axis, a) + a * by.w) * 2;
}

inline constexpr std::array<SplinelayVec3, 3> unit_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

inline SplinelayVec3 direction_of(SplinelayAxis axis) {
    return unit_axes[axis % 3] * (axis < 3 ? 1.0 : -1.0);
}

inline SplinelayVec3 widened(const float (&a)[3]) {
    return {a[0], a[1], a[2]};
}

} // namespace splinelay::host::vector
