// Places the corners of one `Quad` an instance. quads.rs puts its constants before this.

// Corners farther apart than this would cost the rasteriser its precision.
const float LONGEST_SIDE = 16384.0;

uniform vec2 surface_size;

layout(location = 0) in vec2 origin;
layout(location = 1) in vec2 x_axis;
layout(location = 2) in vec2 y_axis;
layout(location = 3) in uvec2 quad_detail;
// Colours and texels hold their bytes as blue, green, red, alpha.
layout(location = 4) in vec4 quad_color;
layout(location = 5) in uint quad_style;

// In pixels from the top left. Not `gl_FragCoord`, which Mesa can leave upside down after a change
// between the window and a texture.
out vec2 position;
// The origin of a snapped quad, and the centre of any other.
flat out vec2 anchor;
// Unit vectors across its left and right sides, and across its top and bottom.
flat out vec4 normals;
// The distances between those sides, in pixels.
flat out vec2 size;
flat out vec4 tint;
flat out uvec2 detail;
flat out uint style;

// The unit vector at right angles to `along`, on the side of `across`.
vec2 normal_of(vec2 along, vec2 across) {
    vec2 normal = normalize(vec2(-along.y, along.x));
    return normal * sign(dot(normal, across));
}

void main() {
    vec2 far = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 corner = vec2(0.0);
    anchor = origin;
    tint = quad_color;
    detail = quad_detail;
    style = quad_style;
    if ((quad_style & SNAPPED) != 0u) {
        vec2 sides = x_axis + y_axis;
        normals = vec4(sign(sides.x), 0.0, 0.0, sign(sides.y));
        size = abs(sides);
        corner = clamp(origin + sides * far, vec2(0.0), surface_size);
    } else {
        vec2 across = normal_of(y_axis, x_axis);
        vec2 down = normal_of(x_axis, y_axis);
        anchor += (x_axis + y_axis) / 2.0;
        normals = vec4(across, down);
        size = vec2(dot(across, x_axis), dot(down, y_axis));
        vec2 outward = 2.0 * far - 1.0;
        bool has_area = all(greaterThan(size, vec2(0.0)));
        if (has_area && abs(dot(across, down)) < 1e-4 && max(size.x, size.y) < LONGEST_SIDE) {
            vec2 reach = outward * (size / 2.0 + 0.6);
            corner = anchor + across * reach.x + down * reach.y;
        } else if (has_area) {
            vec2 reach = outward * ((abs(x_axis) + abs(y_axis)) / 2.0 + 0.75);
            corner = clamp(floor(anchor + reach + 0.5), vec2(0.0), surface_size);
        }
    }
    position = corner;
    gl_Position = vec4((corner / surface_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
