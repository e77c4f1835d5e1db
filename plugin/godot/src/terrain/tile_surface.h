// The triangles of one tile of a terrain, as a mesh and as a collision shape.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/terrain.h"

namespace splinelay::godot {

/// Its space has the tile's first sample at the origin, the columns along X and the rows along Z.
class TileSurface {
public:
    /// The vertices' colours hold this many weights. A mesh has a custom attribute only if there are more.
    static constexpr size_t paints_in_color = 4;

    /// `shaped` holds the tile's `samples` with a border for their normals, and must outlive this.
    TileSurface(const host::ShapedTile &shaped, const host::TerrainWindow &samples, const gd::Vector2 &cell);

    /// Gives an ArrayMesh, or null if the tile is all holes. The UVs run from 0 to 1 over `grid`.
    gd::Variant mesh(const host::TerrainGrid &grid) const;
    /// Gives a CollisionShape3D the same triangles.
    void fill(const gd::Variant &collision_shape) const;

private:
    size_t vertex_count() const { return host::sample_count(samples_); }
    /// Gives a vertex's place in the shaped arrays.
    size_t sample_of(size_t vertex) const;
    gd::Vector3 position_of(size_t vertex) const;
    /// Gives the rise for each metre along X and along Z.
    gd::Vector2 gradient_at(size_t vertex) const;
    float weight_of(size_t vertex, size_t paint) const;
    void fill_with_heights(const gd::Variant &collision_shape) const;

    const host::ShapedTile &shaped_;
    host::TerrainWindow samples_;
    gd::Vector2 cell_;
    std::vector<int32_t> indices_;
};

} // namespace splinelay::godot
