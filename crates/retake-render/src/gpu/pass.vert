// Places the corners of one patch an instance. glsl.rs puts the program's values before this.

uniform vec2 surface_size;

// Left, top, right and bottom.
layout(location = 0) in vec4 edges;

// In pixels from the top left.
out vec2 position;

void main() {
    position = mix(edges.xy, edges.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4((position / surface_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    hand_on_values();
}
