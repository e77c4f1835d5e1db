// What the add-on's classes are read into: the host's settings, and what only Godot needs.
#pragma once

#include "settings/station.h"
#include "splinelay/host/settings.h"

namespace splinelay::godot {

/// Beside the library's colliders: hulls if the layer's meshes have any, and otherwise triangles.
constexpr SplinelayCollider collider_automatic = 100;

struct PieceSettings : host::Piece {
    MeshSettings source_mesh;
    gd::Variant collision_shape;
    /// Only its first character counts.
    gd::Variant tag_text;

    uint32_t first_of_tag() const {
        return tag_text.to_bool() ? static_cast<uint32_t>(tag_text.call("unicode_at", 0).to_int()) : 0;
    }
};

template <typename Ground> std::optional<Ground> if_on(const Ground &ground) {
    return ground.on != 0 ? std::optional(ground) : std::nullopt;
}

/// `footing` and `linking` are settings of the layer itself in the inspector, and count only if they are on.
struct LayerSettings : host::Layer {
    LayerSettings();

    uint32_t enabled = 1;
    MeshSettings source_mesh;
    gd::Variant collision_shape;
    std::vector<PieceSettings> source_pieces;
    host::Ground footing;
    host::Link linking;
    NodeSettings nodes;

    /// Says whether any of its pieces are rigid, on a spline with this mode.
    bool has_rigid_pieces(SplinelaySplineMode spline_mode) const;
    /// Takes back Godot's own default of `cell_size` where it would do nothing, since that would give a warning.
    void drop_idle_default(SplinelaySplineMode spline_mode);
};

struct LoftSettings : host::Loft {
    LoftSettings();

    uint32_t enabled = 1;
    host::LoftGround footing;
    NodeSettings nodes;
};

struct ActorRowSettings : host::ActorRow {
    ActorRowSettings();

    uint32_t enabled = 1;
    gd::Variant scene;
    host::Ground footing;
};

struct FillSettings : host::Fill {
    FillSettings();

    uint32_t enabled = 1;
    MeshSettings source_mesh;
    gd::Variant collision_shape;
    std::vector<PieceSettings> source_pieces;
    host::FillGround footing;
    NodeSettings nodes;

    bool has_rigid_pieces(SplinelaySplineMode /*spline_mode*/) const { return kind != SPLINELAY_FILL_KIND_SURFACE; }
    /// Takes back Godot's own defaults where they would do nothing, since that would give a warning.
    void drop_idle_default(SplinelaySplineMode spline_mode);
};

struct PieceOverrideSettings : host::Override {
    /// The label of a layer, an actor row or a fill.
    std::string layer;
    uint32_t is_fill = 0;
    MeshSettings source_mesh;

    SplinelaySource list() const { return is_fill != 0 ? SPLINELAY_SOURCE_FILL : key.source; }
};

struct KeySettings {
    StationSettings at;
    double value = 0;

    static KeySettings of(const SplinelayChannelKey &key) { return {StationSettings(key.at), key.value}; }
    explicit operator SplinelayChannelKey() const { return {at.resolved(), value}; }
};

/// The inspector has a drive of an offset in metres.
struct DriveSettings : SplinelayDrive {
    DriveSettings() : SplinelayDrive(host::Drive()) {}

    std::string channel;

    static DriveSettings of(const host::Drive &drive);
    explicit operator host::Drive() const;
};

struct ProfilePointSettings : SplinelayProfilePoint {
    ProfilePointSettings() : SplinelayProfilePoint(host::ProfilePoint()) {}

    std::vector<host::Drive> drives;
    std::string group;
    uint32_t has_edge_group = 0;
    std::string edge_group;

    static ProfilePointSettings of(const host::ProfilePoint &point);
    explicit operator host::ProfilePoint() const;
};

struct JunctionSettings : host::Junction {
    uint64_t format = 1;
    MeshSettings source_mesh;
};

/// One end of a path, which is attached if `spline` is not empty.
struct AttachedEnd {
    /// The NodePath of the other Splinelay3D.
    gd::Variant spline;
    StationSettings at;
    SplinelayVec3 offset{};
};

/// What a preset holds. A node has the same.
struct PresetSettings {
    uint64_t format = 1;
    /// A node's mode and priority are among the spline's own settings.
    SplinelaySplineMode mode = SPLINELAY_SPLINE_MODE_PER_LAYER;
    int32_t priority = 0;
    gd::Variant lofts;
    gd::Variant layers;
    gd::Variant actor_rows;
    gd::Variant fills;
    gd::Variant zones;
    gd::Variant channels;
    std::optional<host::Clearing> clearing;
    host::Land land;
    gd::Variant steps;
};

/// Beside the library's point types: the Bézier curve that the Path3D draws, and a point's "no choice of its own".
constexpr int64_t point_type_as_drawn = -1;
constexpr int64_t point_type_inherited = -2;

/// Where a point's tangents come from. By default it takes the handles that face a span which is as drawn.
constexpr int64_t handles_by_type = 0;
constexpr int64_t handles_used = 1;
constexpr int64_t handles_ignored = 2;

struct PointSettings : host::Point {
    int64_t point_type = point_type_inherited;
    int64_t handles = handles_by_type;
};

struct SplineSettings {
    SplineSettings();

    uint64_t format = 1;
    uint32_t enabled = 1;
    uint32_t rebuild_in_background = 1;
    uint32_t makes_nodes = 1;
    gd::Variant path;
    std::optional<PresetSettings> preset;
    PresetSettings own;
    uint32_t use_own_mode = 0;
    uint32_t use_own_priority = 0;
    uint32_t use_own_follow_ground = 0;
    uint32_t use_own_terrain = 0;
    uint32_t use_own_road = 0;
    std::string road_id;
    AttachedEnd start_on;
    AttachedEnd end_on;
    gd::Variant loft_overrides;
    gd::Variant layer_overrides;
    gd::Variant actor_row_overrides;
    gd::Variant fill_overrides;
    gd::Variant piece_overrides;
    gd::Variant other_spline;
    int64_t point_type = point_type_as_drawn;
    std::vector<PointSettings> points;
    gd::Variant point_ids;
    uint64_t next_point_id = 1;
    host::SplineSettings spline;
};

Kind<std::vector<host::Range>> ranges();
Kind<uint32_t> surfaces(SchemaBase &schema);
/// Nothing unless it is a SplinelayRange.
std::optional<host::Range> read_range(const gd::Variant &resource);

/// These add the properties that only Godot has, after the declared ones.
void add_godot_settings(Schema<LayerSettings> &schema);
void add_godot_settings(Schema<LoftSettings> &schema);
void add_godot_settings(Schema<ActorRowSettings> &schema);
void add_godot_settings(Schema<FillSettings> &schema);
void add_godot_settings(Schema<PieceSettings> &schema);
void add_godot_settings(Schema<PieceOverrideSettings> &schema);
void add_godot_settings(Schema<KeySettings> &schema);
void add_godot_settings(Schema<JunctionSettings> &schema);

gd::Class describe_range();
gd::Class describe_point();
/// The junction node's properties alone.
gd::Class describe_junction_settings();
/// The preset's properties alone.
gd::Class describe_preset_settings();
/// The node's properties alone.
gd::Class describe_spline_settings();

} // namespace splinelay::godot
