// As quad.vert, for pictures with one texel to each pixel.

uniform vec2 surface_size;

layout(location = 0) in vec2 origin;
layout(location = 3) in uvec2 quad_detail;
layout(location = 4) in vec4 quad_color;

out vec2 texel;
flat out vec4 tint;

void main() {
    vec2 far = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 size = vec2(quad_detail.y & 0xffffu, quad_detail.y >> 16u);
    vec2 corner = clamp(origin + size * far, vec2(0.0), surface_size);
    texel = vec2(quad_detail.x & 0xffffu, quad_detail.x >> 16u) + corner - origin;
    tint = quad_color;
    gl_Position = vec4((corner / surface_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
