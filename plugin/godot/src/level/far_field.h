// The billboards of one world: a mesh for each cell, which stands in for that cell's far layers from a distance.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/far.h"

#include <map>

namespace splinelay::godot {

/// In centimetres. Far layers take it as their cell size, so that near and far swap cell by cell.
constexpr double far_cell_size = 6400;

void add_far_settings();

/// It belongs to no one spline, so it lives on the rendering server and has no nodes.
class FarField {
public:
    FarField() = default;
    FarField(const FarField &) = delete;
    FarField &operator=(const FarField &) = delete;
    ~FarField();

    /// False if these are the layouts that it shows already.
    bool show(const gd::Variant &world_3d, const std::vector<host::Layout> &layouts);
    /// Hides a group's node wherever its cell's billboards are drawn.
    void stand_in_for(const SplinelayGroup &group, const gd::Variant &visual) const;

private:
    struct Cell {
        uint64_t hash = 0;
        gd::Variant mesh, instance;
    };
    using Cells = std::map<std::pair<int32_t, int32_t>, Cell>;

    host::Status draw_atlas();
    void fill(Cell &cell, const SplinelayFarCell &place, const host::Primitive &quads,
              const gd::Variant &world_3d) const;
    static void release(const Cells &cells);

    std::vector<host::Layout> layouts_;
    host::Atlas atlas_;
    gd::Variant material_;
    Cells cells_;
};

} // namespace splinelay::godot
