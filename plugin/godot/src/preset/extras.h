// What a TOML file says beyond the library's settings: Godot's own, and what is only kept for the next save.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/preset.h"

namespace splinelay::godot {

/// Puts the extras into an object's metadata, which is saved with it.
void keep_extras(const gd::Variant &object, const host::Extras &extras);
host::Extras kept_extras(const gd::Variant &object);

/// Sets the properties that `extras` have for a preset, loft, layer or row, and keeps the others in its metadata.
/// A file's default collider is Hulls, on whose seams a wheel hops. So what `may_be_driven_on` gets Automatic instead.
void apply_extras(const gd::Variant &resource, host::Extras extras, std::vector<std::string> &warnings,
                  bool may_be_driven_on = false);

/// The reverse. `collider` is null unless the resource has one. It comes with Automatic resolved, and leaves as the
/// file is to have it.
host::Extras gather_extras(const gd::Variant &resource, std::vector<std::string> &warnings,
                           SplinelayCollider *collider = nullptr, bool may_be_driven_on = false);

/// Whether the layer is bent along a path that is a road, or that follows or shapes the ground.
bool may_be_driven_on(const host::Layer &layer, const host::Input &style);

} // namespace splinelay::godot
