// The settings of the Splinelay3D node, and the resources that belong to the whole spline.
#include "settings/declared.h"
#include "settings/format.h"

namespace splinelay::godot {
namespace {

using gd::ValueType;

constexpr Option as_drawn{"As Drawn", point_type_as_drawn, "The curve that the [Path3D] draws, with its handles."};
constexpr Option automatic{"Curve", SPLINELAY_POINT_TYPE_CURVE, "A curve through the points, with Unreal's tangents."};
constexpr Option smooth{"Smooth", SPLINELAY_POINT_TYPE_SMOOTH, "A curve through the points that never overshoots."};
constexpr Option linear{"Linear", SPLINELAY_POINT_TYPE_LINEAR, "Straight from point to point."};

template <typename Settings, typename Part> void add_style(Schema<Settings> &schema, Part part) {
    const auto field = [part](auto member) {
        return [=](Settings & settings) -> auto & {
            return part(settings).*member;
        };
    };
    schema.add("lofts", kind::unconverted(ValueType::list("SplinelayLoft")), field(&PresetSettings::lofts),
               "The profiles to sweep. They come before the layers, which can stand on them.");
    schema.add("layers", kind::unconverted(ValueType::list("SplinelayLayer")), field(&PresetSettings::layers),
               "The meshes to lay, each by itself.");
    schema.add("actor_rows", kind::unconverted(ValueType::list("SplinelayActorRow")),
               field(&PresetSettings::actor_rows), "The scenes to place.");
    schema.add("fills", kind::unconverted(ValueType::list("SplinelayFill")), field(&PresetSettings::fills),
               "The surfaces, rows and scatter that fill the inside of a closed path.");
    schema.add("zones", kind::unconverted(ValueType::list("SplinelayZone")), field(&PresetSettings::zones),
               "Named stretches of the path. A node's zone replaces its preset's of the same label.");
    schema.add("channels", kind::unconverted(ValueType::list("SplinelayChannel")), field(&PresetSettings::channels),
               "Named numbers along the path. A node's channel replaces its preset's of the same label.");
    schema.add("clearing", kind::optional<host::Clearing>("SplinelayClearing"), field(&PresetSettings::clearing),
               "The corridor that the path keeps free. A node's replaces its preset's.");
    schema.add(
        "follow_ground", kind::optional<host::FollowGround>("SplinelayFollowGround"),
        [part](Settings & settings) -> auto & { return part(settings).land.follow_ground; },
        "Gives the path itself the heights of the ground, so that all that is laid and each query agree. The "
        "[Path3D] keeps its curve. A node's replaces its preset's.");
    schema.add(
        "terrain", kind::optional<host::Earthworks>("SplinelayEarthworks"),
        [part](Settings & settings) -> auto & { return part(settings).land.terrain; },
        "Makes the level's terrain meet the path, with cuttings and embankments. A node's replaces its "
        "preset's.");
    schema.add(
        "road", kind::optional<host::Road>("SplinelayRoad"),
        [part](Settings & settings) -> auto & { return part(settings).land.road; },
        "Makes the path a road, which has lanes and forms junctions with the other roads of its [World3D]. A node's "
        "replaces its preset's.");
}

/// `end` is a FIELD, and `which` is what the tooltips call it.
template <typename Field>
void add_attached_end(Schema<SplineSettings> &schema, const std::string &name, Field end, const std::string &which) {
    const auto field = [end](auto member) {
        return [=](SplineSettings & settings) -> auto & {
            return end(settings).*member;
        };
    };
    schema.add(name, kind::unconverted({gd::Type::node_path, gd::Hint::node_path_types, "Splinelay3D"}),
               field(&AttachedEnd::spline),
               "The spline on which this one's " + which +
                   " point lies. The point takes that one's position, direction and bank, and follows its edits. The "
                   "[Path3D] keeps its curve.");
    const size_t first_detail = schema.description.properties.size();
    add_station(schema, name, field(&AttachedEnd::at), "other path");
    schema.add(name + "_offset", kind::offset(), field(&AttachedEnd::offset),
               "Where the point lies from that place. X is along the other path, Y is up and Z is to its right.");
    for (size_t index = first_detail; index < schema.description.properties.size(); ++index) {
        schema.show_only_when(index, {{given(name)}});
    }
}

void add_overrides(Schema<SplineSettings> &schema) {
    schema.group("Overrides");
    schema.add("loft_overrides", kind::unconverted(ValueType::list("SplinelayLoftOverride")), FIELD(loft_overrides),
               "Changes to the preset's lofts, by label, for this path alone.");
    schema.add("layer_overrides", kind::unconverted(ValueType::list("SplinelayLayerOverride")), FIELD(layer_overrides),
               "Changes to the preset's layers, by label, for this path alone.");
    schema.add("actor_row_overrides", kind::unconverted(ValueType::list("SplinelayActorRowOverride")),
               FIELD(actor_row_overrides), "Changes to the preset's actor rows, by label, for this path alone.");
    schema.add("fill_overrides", kind::unconverted(ValueType::list("SplinelayFillOverride")), FIELD(fill_overrides),
               "Changes to the preset's fills, by label, for this path alone.");
    schema.add("piece_overrides", kind::unconverted(ValueType::list("SplinelayPieceOverride")), FIELD(piece_overrides),
               "Changes to single pieces. [b]Pick Pieces[/b], over the viewport, makes them.");
    schema.add("use_own_mode", kind::flag(), FIELD(use_own_mode),
               "Makes [member mode] count even at Per Layer, which otherwise takes the preset's.");
    schema.only_when({{given("preset")}});
    schema.add("use_own_priority", kind::flag(), FIELD(use_own_priority),
               "Makes [member priority] count even at zero, which otherwise takes the preset's.");
    schema.only_when({{given("preset")}});
    schema.add("use_own_follow_ground", kind::flag(), FIELD(use_own_follow_ground),
               "Makes [member follow_ground] count even when it is empty, so that the path keeps its drawn heights.");
    schema.only_when({{given("preset")}});
    schema.add("use_own_terrain", kind::flag(), FIELD(use_own_terrain),
               "Makes [member terrain] count even when it is empty, so that the path leaves the terrain alone.");
    schema.only_when({{given("preset")}});
    schema.add("use_own_road", kind::flag(), FIELD(use_own_road),
               "Makes [member road] count even when it is empty, so that the path is no road.");
    schema.only_when({{given("preset")}});
}

void add_steps(Schema<SplineSettings> &schema) {
    schema.group("Shape Stack");
    schema.add(
        "shape_steps", kind::unconverted(ValueType::list("SplinelayShapeStep")), FIELD(own.steps),
        "Run from top to bottom on the curve's points. The pieces follow the result at once, and the curve stays "
        "as it is until [method apply_steps].");
    schema.add("other_spline", kind::unconverted({gd::Type::node_path, gd::Hint::node_path_types, "Splinelay3D"}),
               FIELD(other_spline), "The spline that the inspector's buttons copy, or align with.");
}

void add_points(Schema<SplineSettings> &schema) {
    schema.group("Points");
    schema.add("point_settings", kind::list<PointSettings>("SplinelayPoint"), FIELD(points),
               "A scale, an up direction, a type, a radius or a pin for single points.");
    schema.add("point_ids", kind::unconverted(gd::Type::packed_int64s), FIELD(point_ids),
               "The id of each of the curve's points, in order. A point keeps its id while others come and go, and "
               "ranges and [member point_settings] name it by that.");
    schema.last().usage |= gd::usage::read_only;
    schema.add("next_point_id", kind::whole_number(), FIELD(next_point_id),
               "The id that the next new point gets, so that a deleted point's is never given again.");
    schema.last().usage = gd::usage::saved;
}

} // namespace

gd::Class describe_point() {
    Schema<PointSettings> schema("SplinelayPoint", "What a [Curve3D] cannot say about one of its points.",
                                 "Add it to [member Splinelay3D.point_settings]. Position, handles and tilt come from "
                                 "the curve.");
    const auto type = schema.choice<int64_t>(
        "PointType",
        {{"Inherit", point_type_inherited, "The node's [member Splinelay3D.point_type]."},
         as_drawn,
         automatic,
         smooth,
         linear,
         {"Constant", SPLINELAY_POINT_TYPE_CONSTANT, "A gap: the layout starts afresh at the next point."}});
    schema.add("id", kind::whole_number(), FIELD(id), "The point's id, from [member Splinelay3D.point_ids].");
    schema.add("point_type", type, FIELD(point_type), "How the path runs from this point to the next.");
    const auto handles = schema.choice<int64_t>(
        "Handles", {{"By Type", handles_by_type, "The curve's handles count beside a span that is As Drawn."},
                    {"Used", handles_used, "Both handles count, whatever the types of the spans."},
                    {"Ignored", handles_ignored, "The tangents are automatic, whatever the types of the spans."}});
    schema.add("handles", handles, FIELD(handles), "Whether the path takes its tangents here from the handles.");
    schema.add("scale", kind::engine_vector(), FIELD(scale),
               "The length, height and width of the pieces here. It blends into that of the next points.");
    schema.add("up", kind::engine_vector(), FIELD(up), "The up direction here. Zero is the path's +Y.");
    schema.add("pinned", kind::flag(), FIELD(pinned),
               "The point keeps its own height under [member Splinelay3D.follow_ground], and its place under a "
               "[SplinelaySimplifyStep].");
    schema.add("has_radius", kind::flag(), FIELD(has_radius), "Says that [member radius] is given.");
    schema.add("radius", kind::engine_length(), FIELD(radius),
               "The radius that a [SplinelayRoundStep] gives this corner in place of its own. Zero leaves it sharp.");
    schema.only_when({{given("has_radius")}});
    return schema.description;
}

gd::Class describe_preset_settings() {
    Schema<PresetSettings> schema("SplinelayPreset", "Lofts, layers and actor rows to use on many paths.",
                                  "Save it as a file and give it to each [member Splinelay3D.preset]. An edit to it "
                                  "rebuilds them all.");
    add_format(schema);
    add_style(schema, [](PresetSettings &settings) -> PresetSettings & { return settings; });
    schema.add("shape_steps", kind::unconverted(ValueType::list("SplinelayShapeStep")), FIELD(steps),
               "Steps that edit each path's points, after the node's own and before [member follow_ground]. A step "
               "that replaces all points is refused.");
    add_declared(schema);
    return schema.description;
}

gd::Class describe_spline_settings() {
    Schema<SplineSettings> schema(
        "Splinelay3D", "Lays meshes and scenes along a [Path3D].",
        "Make it a child of a [Path3D], and add a [SplinelayLayer] with a mesh. It rebuilds whenever the path or a "
        "setting changes, in the editor and in the game, and touches only the nodes that the change affects.\n"
        "The result lies on the path, wherever this node is. It is not saved with the scene unless you bake it.");
    add_format(schema);
    schema.add("enabled", kind::flag(), FIELD(enabled), "Off removes the generated nodes. Baking turns it off.");
    schema.add("makes_nodes", kind::flag(), FIELD(makes_nodes),
               "Off removes the generated nodes, but the spline keeps its lanes, earthworks, clearing and queries. "
               "Baking the level turns it off.");
    schema.only_when({{given("makes_nodes")}});
    schema.add("path", kind::unconverted({gd::Type::node_path, gd::Hint::node_path_types, "Path3D"}), FIELD(path),
               "The [Path3D] to follow. Empty follows the parent.");
    schema.add("preset", kind::optional<PresetSettings>("SplinelayPreset"), FIELD(preset),
               "Shared lofts, layers and actor rows, which come before this node's own.");
    add_style(schema, FIELD(own));
    schema.add("rebuild_in_background", kind::flag(), FIELD(rebuild_in_background),
               "After a change, the layout is worked out on another thread and shown when it is ready. Off shows it at "
               "the end of the same frame. The first build and [method rebuild] always finish at once.");
    schema.add(
        "road_id", kind::text(), FIELD(road_id),
        "The ids of a road's junctions and lanes come from this, and so do the random draws after each junction. "
        "It is the road's name in a scene file. The node takes a new one if it is empty, or if another road of its "
        "[World3D] has it.");
    schema.last().usage = gd::usage::saved;
    add_overrides(schema);
    add_declared(schema);
    schema.group("Curve");
    schema.add("point_type", schema.choice<int64_t>("PointType", {as_drawn, automatic, smooth, linear}),
               FIELD(point_type), "How the path runs between its points. All but As Drawn ignore the handles.");
    schema.group("Attached Ends");
    add_attached_end(schema, "start_on", FIELD(start_on), "first");
    add_attached_end(schema, "end_on", FIELD(end_on), "last");
    add_points(schema);
    add_steps(schema);
    return schema.description;
}

} // namespace splinelay::godot
