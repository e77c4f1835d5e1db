#version 450
layout(location = 0) in vec3 pivot;
layout(location = 1) in vec2 uv1;
layout(binding = 0) uniform Billboards {
    mat4 to_clip;
    vec3 camera_right;
    vec3 up;
    float size;
};

void main() {
    vec3 world_position = pivot;
// SNIPPET
    gl_Position = to_clip * vec4(world_position, 1.0);
}
