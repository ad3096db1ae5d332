// What every pass has, by the same formulas as the CPU renderer. glsl.rs puts the program after this.

uniform vec4 tint;
// For each input: the centres of its first and last texels; a scale and an offset to its texture;
// and whether that holds blue before red.
uniform vec4 bounds[MOST_INPUTS];
uniform vec4 mappings[MOST_INPUTS];
uniform bool swapped[MOST_INPUTS];

in vec2 position;

out vec4 result;

vec4 color_at(highp sampler2D picture, int number, float x, float y) {
    vec2 at = clamp(vec2(x, y), bounds[number].xy, bounds[number].zw);
    vec4 color = textureLod(picture, at * mappings[number].xy + mappings[number].zw, 0.0);
    return swapped[number] ? color.bgra : color;
}

// NaN becomes 0.
vec4 limited(vec4 color) {
    return min(mix(vec4(0.0), color, greaterThan(color, vec4(0.0))), 1.0);
}

float random(float x, float y) {
    uvec2 cell = uvec2(clamp(vec2(x, y) + 4194304.0, 0.0, 8388608.0));
    uint hash = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u;
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    hash = (hash ^ (hash >> 12u)) * 0x297a2d39u;
    return float((hash ^ (hash >> 15u)) >> 8u) / 16777216.0;
}
