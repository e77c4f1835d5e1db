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
    /// Removes all pieces but the first `count`.
    void truncate(size_t count);
    /// What each piece collides as. Baked pieces keep the shapes that they were placed with.
    void set_shapes(const std::vector<gd::Variant> &shapes);
    /// Moves a piece, or adds one there if the index is just past the last.
    void place(size_t index, const gd::Transform3D &transform);
    /// Makes these triangles its only shape.
    void set_triangles(const gd::Variant &corners);
    /// Makes these hulls its only shapes.
    void set_slabs(const host::Hulls &slabs);

private:
    void add_body();
    void fill(size_t index) const;
    void add_baked(const gd::Variant &body, const gd::Transform3D &transform);

    SplinelayCollision collision_;
    NodeSettings settings_;
    Purpose purpose_;
    std::vector<gd::Variant> bodies_;
    /// For each live piece, the id of a shape owner, which costs no node.
    std::vector<gd::Variant> owners_;
    std::vector<gd::Variant> shapes_;
    /// This is the hash of a chunk's triangles or slabs. An edit shifts the UVs of all later chunks but not their
    /// shapes, which take Godot far longer to make than their meshes.
    uint64_t chunk_hash_ = 0;
    size_t baked_count_ = 0;
};

} // namespace splinelay::godot
