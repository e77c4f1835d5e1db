// The properties that say what generated nodes are to Godot's physics and rendering.
#pragma once

#include "settings/kinds.h"

namespace splinelay::godot {

/// `things` is what the tooltips call the nodes.
template <typename Settings> void add_node_settings(Schema<Settings> &schema, const std::string &things = "pieces") {
    schema.group("Collision");
    schema.add("collision_layer", kind::bits(gd::Hint::physics_layers), FIELD(nodes.collision_layer),
               "The physics layers that the " + things + " are in.");
    schema.add("collision_mask", kind::bits(gd::Hint::physics_layers), FIELD(nodes.collision_mask),
               "The physics layers that the " + things + " scan.");
    schema.add("collision_material", kind::unconverted(gd::ValueType::resource("PhysicsMaterial")),
               FIELD(nodes.physics_material), "The bodies' friction and bounce.");
    schema.group("Rendering");
    schema.add("render_layers", kind::bits(gd::Hint::render_layers), FIELD(nodes.render_layers),
               "The render layers that the " + things + " are drawn on.");
}

} // namespace splinelay::godot
