// What the add-on's classes are read into: the host's settings, and what only Godot needs.
#pragma once

#include "settings/kinds.h"
#include "splinelay/host/settings.h"

namespace splinelay::godot {

struct LayerSettings : host::Layer {
    LayerSettings();

    uint32_t enabled = 1;
    MeshSettings source_mesh;
    NodeSettings nodes;
};

struct ActorRowSettings : host::ActorRow {
    ActorRowSettings();

    uint32_t enabled = 1;
    gd::Variant scene;
};

/// What a preset holds. A node has the same.
struct PresetSettings {
    SplinelayMode mode = SPLINELAY_MODE_PER_LAYER;
    gd::Variant layers;
    gd::Variant actor_rows;
};

/// Beside the library's point types: the Bézier curve that the Path3D draws, and a point's "no choice of its own".
constexpr int64_t shape_as_drawn = -1;
constexpr int64_t shape_inherited = -2;

struct PointSettings : host::Point {
    int64_t shape = shape_inherited;
};

struct SplineSettings {
    uint32_t enabled = 1;
    uint32_t rebuild_in_background = 1;
    gd::Variant path;
    std::optional<PresetSettings> preset;
    PresetSettings own;
    int64_t shape = shape_as_drawn;
    std::vector<PointSettings> points;
    gd::Variant point_ids;
    uint64_t next_point_id = 1;
    host::SplineSettings spline;
};

Kind<std::vector<host::Range>> ranges();

gd::Class describe_range();
gd::Class describe_random();
gd::Class describe_material_range();
gd::Class describe_slot_material();
gd::Class describe_layer();
gd::Class describe_actor_row();
gd::Class describe_point();
gd::Class describe_preset();
/// The node's properties alone.
gd::Class describe_spline_settings();

} // namespace splinelay::godot
