// What a TOML preset says beyond the library's settings: Godot's own, and what is only kept for the next save.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/preset.h"

namespace splinelay::godot {

/// Sets the properties that `extras` have for a preset, loft, layer or row, and keeps the others in its metadata.
void apply_extras(const gd::Variant &resource, host::Extras extras, std::vector<std::string> &warnings);

/// The reverse. `collider` is the one that the file will have, if the resource has any.
host::Extras gather_extras(const gd::Variant &resource, std::vector<std::string> &warnings,
                           std::optional<SplinelayCollider> collider = std::nullopt);

} // namespace splinelay::godot
