// Settings that own their lists and strings, and so can be copied and sent to another thread.
//
// Each type is its C struct, with the library's defaults, so a new plain setting in splinelay.h needs nothing here.
// A member below hides the C pointer of the same name; link() points that at it, and sets its count and stride.
#pragma once

#include "splinelay/host/objects.h"

namespace splinelay::host {

using Point = Defaulted<SplinelayPoint, splinelay_point_init>;
using Range = Defaulted<SplinelayRange, splinelay_range_init>;
using Random = Defaulted<SplinelayRandom, splinelay_random_init>;
using SplineSettings = Defaulted<SplinelaySplineSettings, splinelay_spline_settings_init>;

struct MaterialRange : Defaulted<SplinelayMaterialRange, splinelay_material_range_init> {
    std::vector<SplinelayHandle> materials;
    std::vector<Range> ranges;

    void link();
};

struct SlotMaterial : Defaulted<SplinelaySlotMaterial, splinelay_slot_material_init> {
    std::string slot;
    std::vector<Range> ranges;

    void link();
};

struct Layer : Defaulted<SplinelayLayer, splinelay_layer_init> {
    Mesh mesh;
    std::vector<SplinelayHandle> materials;
    std::vector<Range> hidden;
    std::vector<MaterialRange> material_ranges;
    std::vector<SlotMaterial> slot_materials;
    std::optional<Random> random;
    std::string name;
    std::string notes;

    void link();
};

struct ActorRow : Defaulted<SplinelayActorRow, splinelay_actor_row_init> {
    std::vector<Range> hidden;
    std::string name;
    std::string notes;

    void link();
};

// Which instances share a component.
enum class Batching : uint8_t {
    // A whole group, or one cell of it if the layer has a cell_size.
    per_group,
    // At most 200 m of a group, for engines that cull a component as a whole.
    per_run,
};

// What Curve layers become.
enum class Curves : uint8_t {
    // One component for each segment, and chunks for those that no spline mesh can express.
    spline_meshes,
    chunks,
};

// Everything that one rebuild reads.
struct Input {
    SplineSettings settings;
    // The spline actor fills in their ids.
    std::vector<Point> points;
    std::vector<Layer> layers;
    std::vector<ActorRow> actor_rows;
    Batching batching = Batching::per_group;
    Curves curves = Curves::spline_meshes;
    // The library skips a layer or row whose step is too small. With this, an edit that causes that is an error
    // instead, so the last good result stays.
    bool refuse_new_skips = false;

    // Gives all of it to a spline of the C ABI.
    Status send_to(SplinelaySpline *spline);
};

// Lays the input out afresh, and turns all its pieces into triangles. Give its points their ids first.
std::vector<Chunk> bake_merged(const World &world, Input &input, Status &status);

} // namespace splinelay::host
