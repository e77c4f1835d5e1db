// The ground, as Godot's physics engine has it: the static bodies that no spline made.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/engine.h"

namespace splinelay::godot {

void add_ground_settings();
/// Gives the physics layers whose static bodies are terrain.
int64_t terrain_layers();
/// If so, rays can be cast only while the tree emits `physics_frame`.
bool physics_has_own_thread();
/// The rays pass through `terrain`, whose collision is shaped already and lags behind an edit. `unsurveyed` grows
/// to hold each ray that hits a body which is no node of Godot's own, such as a terrain add-on's.
void trace_ground(const gd::Variant &world_3d, const host::Rays &rays, const gd::Variant &terrain,
                  std::optional<SplinelayBounds> &unsurveyed);

/// Whether the ground changes when this node enters or leaves the tree.
bool shapes_the_ground(const gd::Variant &node);
/// The part of the world that such a node covers; nothing if it may be anywhere.
std::optional<SplinelayBounds> ground_bounds(const gd::Variant &node);

} // namespace splinelay::godot
