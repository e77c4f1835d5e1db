// The Bezier patches of a .map file: reading, painting, writing, and their triangles.
#pragma once

#include "splinelay/host/objects.h"

#include <array>
#include <string_view>

namespace splinelay::host {

struct MapDef : Defaulted<SplinelayMapDef, splinelay_map_def_init> {
    // Stands before the line and column in messages.
    std::string name = "map";
};

using TessellationDef = Defaulted<SplinelayTessellationDef, splinelay_tessellation_def_init>;

// Red, green, blue and alpha, from 0 to 1.
using Color = std::array<float, 4>;

struct PointAddress {
    uint32_t patch = 0;
    uint32_t column = 0;
    uint32_t row = 0;
};

class Tessellation : public Shared<SplinelayTessellation, splinelay_tessellation_free> {
public:
    using Shared::Shared;

    // One for each patch.
    uint32_t mesh_count() const { return splinelay_tessellation_mesh_count(get()); }
    // Its arrays live as long as the tessellation.
    SplinelayPatchMesh mesh(uint32_t patch) const;
    // A copy of them.
    Primitive primitive(uint32_t patch) const;
};

// Painting changes all its copies. An empty one has no patches.
class Map : public Shared<SplinelayMap, splinelay_map_free> {
public:
    using Shared::Shared;
    static Map read(const World &world, std::string_view bytes, const MapDef &def, Status &status);

    // Their textures' names live as long as the map.
    std::vector<SplinelayMapPatch> patches() const;
    // The point at a column and row is at column * rows + row. None if there is no such patch.
    std::vector<SplinelayControlPoint> points(uint32_t patch) const;
    std::optional<SplinelayControlPoint> point(const PointAddress &address) const;
    // The control point nearest to a ray, as seen from its origin, if it is within `radians` of it.
    std::optional<PointAddress> pick(const SplinelayVec3 &origin, const SplinelayVec3 &direction, double radians) const;
    // All the control points at the place nearest to a position: patches that meet there have one each.
    std::vector<PointAddress> nearest(const SplinelayVec3 &position) const;

    Status paint(const PointAddress &address, const Color &color) const;
    bool is_modified() const { return splinelay_map_is_modified(get()) != 0; }
    // The file, as it is now painted.
    std::string write(Status &status) const;
    Tessellation tessellate(const TessellationDef &def, Status &status) const;
};

} // namespace splinelay::host
