// A layout's triangles, in one interleaved vertex buffer and one index buffer.
#pragma once

#include <memory>

#include "harness.h"

class Baked {
public:
    using Geometry = std::unique_ptr<SplinelayGeometry, void (*)(SplinelayGeometry *)>;

    Baked(size_t most_vertices, size_t most_indices) : vertices_(most_vertices), indices_(most_indices) {}

    // Plans and writes every chunk. An editor passes the last result as `previous`, to learn what changed.
    Geometry bake(const Spline &spline, const SplinelayGeometry *previous = nullptr);
    // Writes only the chunks that `previous` does not have.
    Geometry bake_changes(SplinelayWorld *world, const SplinelayLayout *layout, const SplinelayGeometry *previous);
    // Requires a vertex of each chunk to lie on a tube of this radius, whose axis is `offset` from the path.
    void check_tube(const Spline &spline, double radius, double offset, double tolerance) const;
    // Calls `visit` with a vertex of each chunk and its position, local to the spline.
    void sample(const std::function<void(const Vertex &, SplinelayVec3)> &visit) const;
    size_t byte_count() const { return vertex_count * sizeof(Vertex) + index_count * sizeof(uint16_t); }

    size_t vertex_count = 0;
    size_t index_count = 0;

private:
    void write(const SplinelayGeometry *geometry, const std::vector<uint32_t> &chunks);

    std::vector<Vertex> vertices_;
    std::vector<uint16_t> indices_;
    std::vector<SplinelayPrimitiveBuffers> targets_;
    std::vector<SplinelayVec3> origins_;
};
