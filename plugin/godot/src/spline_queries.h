// What the editor's tools, and any script, may ask about a spline's zones and pieces. All is in the path's space.
#pragma once

#include "style_reader.h"

namespace splinelay::godot {

gd::Variant zone_parts(const host::Layout &layout, const StyleReader &styles);
/// NaN if there is no such point.
double point_distance(const host::Layout &layout, uint64_t point_id);
gd::Variant range_ends(const host::Layout &layout, const gd::Variant &resource);
gd::Variant pick_piece(const host::Layout &layout, const StyleReader &styles, const gd::Vector3 &origin,
                       const gd::Vector3 &direction);
gd::Variant find_piece(const host::Layout &layout, const StyleReader &styles, const gd::Variant &piece_override);

} // namespace splinelay::godot
