// The collision of one cell or chunk: a body or an area, and its shapes.
#pragma once

#include "assets.h"

namespace splinelay::godot {

/// Live nodes are made to be quick, and baked ones to be saved and edited.
enum class Purpose : uint8_t { live, baked };

class Collider {
public:
    Collider(SplinelayCollision collision, NodeSettings settings, Purpose purpose);

    /// The first body. Any others are its children.
    const gd::Variant &node() const { return bodies_.front(); }
    /// Removes all shapes but the first `count`.
    void truncate(size_t count);
    /// Gives this shape to all that it has, and all that it gets.
    void set_shape(const gd::Variant &shape);
    /// Moves a shape, or adds one there if the index is just past the last.
    void place(size_t index, const gd::Transform3D &transform);
    /// Makes these triangles its only shape.
    void set_triangles(const gd::Variant &corners);

private:
    void add_body();
    void fill(size_t index) const;

    SplinelayCollision collision_;
    NodeSettings settings_;
    Purpose purpose_;
    std::vector<gd::Variant> bodies_;
    /// CollisionShape3D nodes when baked. Otherwise the ids of shape owners, which cost no node.
    std::vector<gd::Variant> shapes_;
    gd::Variant shape_;
};

} // namespace splinelay::godot
