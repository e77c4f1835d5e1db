// What scripts and the inspector see of Splinelay3D, besides its settings.
#include "convert.h"
#include "gd/method.h"
#include "path_queries.h"
#include "roads/dependants.h"
#include "spline_node.h"
#include "spline_queries.h"

namespace splinelay::godot {
namespace {

using gd::Type;
using gd::ValueType;
using gd::Variant;

template <typename Run>
gd::Method method(std::string name, std::vector<gd::Argument> arguments, ValueType result, std::string help, Run run) {
    return gd::method<SplineNode>(std::move(name), std::move(arguments), std::move(result), std::move(help), run);
}

Variant warnings_of(SplineNode &node) {
    return gd::packed_strings(node.warnings());
}

std::vector<gd::Method> public_methods() {
    return {
        method("rebuild", {}, Type::boolean,
               "Brings the nodes up to date now, and makes again any that were freed. Returns [code]false[/code] if "
               "the last good result had to stay. Changes rebuild by themselves, except for an array that is changed "
               "in place, as by [code]layers.append()[/code].",
               &SplineNode::rebuild),
        method("clear", {}, {}, "Removes the generated nodes until the next rebuild, and forgets ground that has gone.",
               &SplineNode::clear),
        method("is_rebuilding", {}, Type::boolean, "Whether a change has yet to reach the nodes.",
               &SplineNode::is_rebuilding),
        method("get_warnings", {}, Type::packed_strings, "The warnings that the editor shows on this node.",
               warnings_of),
        method("get_length", {}, Type::real, "The length of the path as it was last laid out, in metres.",
               [](SplineNode &node) { return node.layout().length(); }),
        method("sample_transform", {{"distance", Type::real}}, Type::transform3d,
               "The path's position, frame and point scale at a distance from its start, in the [Path3D]'s space. X "
               "is forward, Y up and Z right. A path of no length gives the identity.",
               [](SplineNode &node, const Variant &distance) {
                   const auto transform = node.layout().transform_at(distance.to_real());
                   return transform ? narrow(*transform) : gd::Transform3D{};
               }),
        method("get_closest_distance", {{"position", Type::vector3}}, Type::real,
               "The distance along the path of the place nearest to a position in the [Path3D]'s space.",
               [](SplineNode &node, const Variant &position) {
                   return node.layout().nearest_distance(widen(position.to_vector3())).value_or(0);
               }),
        method("get_generated_nodes", {}, ValueType::list("Node3D"),
               "The topmost node of each cell, chunk and actor, in no particular order.", &SplineNode::generated_nodes),
        method("get_source", {{"node", ValueType::node("Node")}}, ValueType::resource("Resource"),
               "The [SplinelayLoft], [SplinelayLayer], [SplinelayActorRow] or [SplinelayFill] that made a node, such "
               "as the collider "
               "that a ray hit; "
               "[code]null[/code] if none did.",
               &SplineNode::source_of),
        method(
            "bake", {}, ValueType::node("Node3D"),
            "Returns the result as new, ordinary nodes that need no add-on, placed to be a child of this node. The "
            "root owns the rest, ready for [method PackedScene.pack], and is yours to add or free. Returns "
            "[code]null[/code] if a setting is bad. A junction is in the bake of one of its roads, so bake them all "
            "before you turn any off. To keep the earthworks, turn [member makes_nodes] off, and not [member enabled].",
            [](SplineNode &node) { return node.bake(Baking::nodes); }),
        method(
            "bake_merged", {}, ValueType::node("Node3D"),
            "The same as [method bake], but rigid pieces become triangles too, in one mesh for each chunk. Actors are "
            "left out.",
            [](SplineNode &node) { return node.bake(Baking::merged); }),
    };
}

std::vector<gd::Method> queries() {
    return {
        method("get_path_transform", {}, Type::transform3d, "The global transform of the [Path3D].",
               &SplineNode::path_transform),
        method("is_closed", {}, Type::boolean, "Whether the path was a ring when it was last laid out.",
               &SplineNode::is_closed),
        method("get_point_distance", {{"point_id", Type::integer}}, Type::real,
               "The distance along the path of one of the [member point_ids]; [constant @GDScript.NAN] for any other.",
               [](SplineNode &node, const Variant &id) { return point_distance(node.layout(), id.to_int()); }),
        method("get_range_ends", {{"range", ValueType::resource("SplinelayRange")}}, Type::packed_doubles,
               "The distances at which a range begins and ends on this path. It is empty if a point of its is gone.",
               [](SplineNode &node, const Variant &range) { return range_ends(node.layout(), range); }),
        method("get_zone_parts", {}, Type::array,
               "A [Dictionary] for each part of each zone, with its label as [code]zone[/code] and the distances "
               "[code]from[/code] and [code]to[/code]. On a ring, [code]to[/code] may be past the length.",
               [](SplineNode &node) { return zone_parts(node.layout(), node.styles()); }),
        method("get_earthworks", {}, Type::dictionary,
               "The cubic metres that its [member terrain] would [code]cut[/code] and [code]fill[/code] if it were "
               "alone. That takes as long as shaping all its tiles.",
               [](SplineNode &node) {
                   const SplinelayVolumes volumes = node.earthworks();
                   return gd::dictionary({{"cut", volumes.cut}, {"fill", volumes.fill}});
               }),
        method("pick_piece", {{"origin", Type::vector3}, {"direction", Type::vector3}}, Type::dictionary,
               "The first piece or actor whose box a ray meets, with or without collision; empty if there is none. All "
               "is in the [Path3D]'s space. A piece round a junction's corner counts as none. It has "
               "[code]source[/code], the layer, row or fill, and its [code]source_id[/code]; the ray's "
               "[code]position[/code] on the box; the piece's [code]distance[/code]; the ends of the box's edges as "
               "[code]outline[/code]; and the six properties of a [SplinelayPieceOverride]'s key, in which "
               "[code]layer[/code] is empty unless the source has a label of its own.",
               [](SplineNode &node, const Variant &origin, const Variant &direction) {
                   return pick_piece(node.layout(), node.styles(), origin.to_vector3(), direction.to_vector3());
               }),
        method(
            "find_piece", {{"piece_override", ValueType::resource("SplinelayPieceOverride")}}, Type::dictionary,
            "The piece that an override names, as [method pick_piece] gives it; empty if it is hidden or gone.",
            [](SplineNode &node, const Variant &change) { return find_piece(node.layout(), node.styles(), change); }),
    };
}

using Reshaping = SplineNode::Reshaping;

std::vector<gd::Method> reshapers() {
    const gd::Argument other{"other", ValueType::node("Splinelay3D")};
    const auto with_other = [](Reshaping reshaping) {
        return [=](SplineNode &node, const Variant &spline) { return node.reshape(reshaping, spline); };
    };
    const auto in_editor = [](const char *name, Reshaping reshaping, const char *title) {
        return method(name, {}, {}, "", [=](SplineNode &node) {
            const Variant &named = node.value("other_spline");
            node.reshape(reshaping, named.to_bool() ? node.self().call("get_node_or_null", named) : Variant(),
                         gd::in_editor() ? title : "");
        });
    };
    return {
        method("apply_steps", {}, Type::boolean,
               "Gives the [Path3D] a new curve with the result of the [member shape_steps], and empties them. Up "
               "directions and scales go to [member point_settings]. Returns [code]false[/code], and changes nothing, "
               "if a step is bad.",
               [](SplineNode &node) { return node.reshape(Reshaping::apply_steps, {}); }),
        method("copy_shape_from", {other}, Type::boolean,
               "Likewise, with another spline's points, where they are in the world.", with_other(Reshaping::copy)),
        method("align_end_to", {other}, Type::boolean,
               "Likewise, with its last point moved onto another spline's first, in position, direction and roll.",
               with_other(Reshaping::align_end)),
        method("paste_unreal_spline", {{"text", Type::string}}, Type::boolean,
               "Likewise, with the first spline in a text that was copied out of Unreal's editor, where it was in that "
               "world.",
               with_other(Reshaping::paste)),
        method("_paste_in_editor", {}, {}, "",
               [](SplineNode &node) {
                   node.reshape(Reshaping::paste, gd::singleton("DisplayServer").call("clipboard_get"),
                                gd::in_editor() ? "Paste Unreal Spline" : "");
               }),
        in_editor("_apply_steps_in_editor", Reshaping::apply_steps, "Apply Steps"),
        in_editor("_copy_in_editor", Reshaping::copy, "Copy Other Spline"),
        in_editor("_align_in_editor", Reshaping::align_end, "Align End to Other Spline"),
    };
}

/// They go under the last heading of the settings.
void add_reshaping_buttons(std::vector<gd::Property> &properties) {
    for (gd::Property button :
         {gd::button("apply_button", "Apply Steps,Curve3D", "_apply_steps_in_editor", "See [method apply_steps]."),
          gd::button("copy_button", "Copy Other Spline,ActionCopy", "_copy_in_editor", "See [method copy_shape_from]."),
          gd::button("align_button", "Align End to Other Spline,Snap", "_align_in_editor",
                     "See [method align_end_to]."),
          gd::button("paste_button", "Paste Unreal Spline,ActionPaste", "_paste_in_editor",
                     "See [method paste_unreal_spline].")}) {
        button.group = properties.back().group;
        properties.push_back(std::move(button));
    }
}

void bake_in_editor(SplineNode &node) {
    if (!gd::in_editor()) {
        return;
    }
    const std::vector<Variant> splines = with_dependants(node);
    for (const Variant &spline : splines) {
        if (const auto refusal = refuse_bake(spline)) {
            constexpr int severity_warning = 1;
            gd::singleton("EditorInterface").call("get_editor_toaster").call("push_toast", *refusal, severity_warning);
            return;
        }
    }
    std::vector<Bake> bakes;
    for (const Variant &spline : splines) {
        bakes.push_back({spline, SplineNode::from(spline)->bake(Baking::nodes)});
        if (!bakes.back().baked.object()) {
            std::for_each(bakes.begin(), bakes.end(), [](const Bake &made) { gd::destroy(made.baked); });
            return;
        }
    }
    const auto shapes_terrain = [](const Variant &spline) { return SplineNode::from(spline)->shapes_terrain(); };
    replace_with_baked(bakes, std::any_of(splines.begin(), splines.end(), shapes_terrain));
}

std::vector<gd::Method> callbacks() {
    return {
        gd::handler<SplineNode>(
            "_resource_changed",
            [](SplineNode &node, const Variant &id) { node.resource_changed(static_cast<uint64_t>(id.to_int())); }),
        gd::handler<SplineNode>("_path_changed", &SplineNode::queue_update),
        gd::handler<SplineNode>("_frame_began", &SplineNode::poll),
        method("_run_queued_update", {}, {}, "", &SplineNode::run_queued_update),
        method("_bake_in_editor", {}, {}, "", bake_in_editor),
    };
}

} // namespace

gd::Class SplineNode::describe() {
    gd::Class description = describe_spline_settings();
    description.base = "Node3D";
    description.create = [] { return std::make_unique<SplineNode>(); };
    for (gd::Property &property : description.properties) {
        property.has_spare = property.type.hint == gd::Hint::resource;
    }
    add_reshaping_buttons(description.properties);
    description.properties.push_back(
        gd::button("bake_button", "Bake to Nodes,Bake", "_bake_in_editor",
                   "Adds the result to the scene as ordinary nodes, which are saved with it, and turns this node off. "
                   "The roads that it is joined to and the splines that are attached to it are baked with it. If any "
                   "shapes the terrain, only their [member makes_nodes] is turned off."));
    description.methods = public_methods();
    for (const std::vector<gd::Method> &more : {path_queries(), queries(), reshapers(), callbacks()}) {
        description.methods.insert(description.methods.end(), more.begin(), more.end());
    }
    description.overrides = {method("_get_configuration_warnings", {}, Type::packed_strings, "", warnings_of)};
    description.signals = {{"rebuilt", "Emitted when a new result has reached the nodes."}};
    return description;
}

} // namespace splinelay::godot
