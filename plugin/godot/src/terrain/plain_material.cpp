#include "terrain/plain_material.h"

#include "scene/buffers.h"

namespace splinelay::godot {
namespace {

// The ground turns to the slope's colour between 20° and 30°, so that banks with the default slopes stand out.
constexpr const char *shader = R"(shader_type spatial;
uniform vec4 ground_color : source_color;
uniform vec4 slope_color : source_color;
uniform vec4 paint_colors[8] : source_color;
uniform int paint_count;
varying vec3 color;
void vertex() {
    color = mix(slope_color.rgb, ground_color.rgb, smoothstep(0.866, 0.94, NORMAL.y));
    for (int paint = 0; paint < 4; paint++) {
        color = mix(color, paint_colors[paint].rgb, COLOR[paint] * paint_colors[paint].a);
    }
    for (int paint = 4; paint < paint_count; paint++) {
        color = mix(color, paint_colors[paint].rgb, CUSTOM0[paint - 4] * paint_colors[paint].a);
    }
}
void fragment() {
    ALBEDO = color;
    ROUGHNESS = 1.0;
    SPECULAR = 0.1;
})";

} // namespace

void update_plain_material(gd::Variant &material, const TerrainSettings &settings) {
    if (!material.object()) {
        material = shader_material(shader);
    }
    material.call("set_shader_parameter", "ground_color", settings.ground_color);
    material.call("set_shader_parameter", "slope_color", settings.slope_color);
    material.call("set_shader_parameter", "paint_colors", settings.paint_colors);
}

void set_paint_count(const gd::Variant &material, size_t count) {
    if (material.object()) {
        material.call("set_shader_parameter", "paint_count", count);
    }
}

} // namespace splinelay::godot
