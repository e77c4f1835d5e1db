// What scripts and the inspector see of Splinelay3D, besides its settings.
#include "convert.h"
#include "scene/bake.h"
#include "spline_node.h"

namespace splinelay::godot {
namespace {

using gd::Type;
using gd::ValueType;
using gd::Variant;

template <typename Run>
gd::Method method(std::string name, std::vector<gd::Argument> arguments, ValueType result, std::string help, Run run) {
    const auto call = [run](gd::Instance &instance, const std::vector<Variant> &given) -> Variant {
        const auto invoke = [&] {
            if constexpr (std::is_invocable_v<Run, SplineNode &>) {
                return std::invoke(run, static_cast<SplineNode &>(instance));
            } else {
                return std::invoke(run, static_cast<SplineNode &>(instance), given[0]);
            }
        };
        if constexpr (std::is_void_v<decltype(invoke())>) {
            invoke();
            return {};
        } else {
            return invoke();
        }
    };
    return {std::move(name), std::move(arguments), std::move(result), std::move(help), call};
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
        method("clear", {}, {}, "Removes the generated nodes until the next rebuild.", &SplineNode::clear),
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
               "The [SplinelayLayer] or [SplinelayActorRow] that made a node, such as the collider that a ray hit; "
               "[code]null[/code] if none did.",
               &SplineNode::source_of),
        method("bake", {}, ValueType::node("Node3D"),
               "Returns the result as new, ordinary nodes that need no add-on, placed to be a child of this node. The "
               "root owns the rest, ready for [method PackedScene.pack], and is yours to add or free. Returns "
               "[code]null[/code] if a setting is bad.",
               &SplineNode::bake),
    };
}

std::vector<gd::Method> callbacks() {
    const gd::Argument sender{"sender_id", Type::integer};
    return {
        method("_resource_changed", {sender}, {}, "",
               [](SplineNode &node, const Variant &id) { node.resource_changed(static_cast<uint64_t>(id.to_int())); }),
        method("_path_changed", {sender}, {}, "", &SplineNode::queue_update),
        method("_frame_began", {sender}, {}, "", &SplineNode::poll),
        method("_run_queued_update", {}, {}, "", &SplineNode::run_queued_update),
        method("_bake_in_editor", {}, {}, "",
               [](SplineNode &node) {
                   if (const Variant baked = gd::in_editor() ? node.bake() : Variant(); baked.object()) {
                       replace_with_baked(node.self(), baked);
                   }
               }),
    };
}

gd::Property bake_button() {
    gd::Property button;
    button.name = "bake_button";
    button.type = {Type::callable, gd::Hint::tool_button, "Bake to Nodes,Bake"};
    button.help = "Adds the result to the scene as ordinary nodes, which are saved with it, and turns this node off.";
    button.usage = gd::usage::shown;
    button.compute = [](gd::Instance &node) { return gd::callable(node.self(), "_bake_in_editor"); };
    return button;
}

} // namespace

gd::Class SplineNode::describe() {
    gd::Class description = describe_spline_settings();
    description.base = "Node3D";
    description.create = [] { return std::make_unique<SplineNode>(); };
    description.properties.push_back(bake_button());
    description.methods = public_methods();
    for (gd::Method &callback : callbacks()) {
        description.methods.push_back(std::move(callback));
    }
    description.overrides = {method("_get_configuration_warnings", {}, Type::packed_strings, "", warnings_of)};
    description.signals = {{"rebuilt", "Emitted when a new result has reached the nodes."}};
    return description;
}

} // namespace splinelay::godot
