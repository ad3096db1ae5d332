// Colours a quad's pixels by the same formulas as the CPU renderer. quad.vert explains the inputs.

uniform highp sampler2D masks;
uniform highp sampler2D page;

in vec2 position;
flat in vec2 anchor;
flat in vec4 normals;
flat in vec2 size;
flat in vec4 tint;
flat in uvec2 detail;
flat in uint style;

out vec4 result;

// `offset` is from the box's centre, along its own axes.
float box_coverage(vec2 offset, float radius, float outline) {
    vec2 past = abs(offset) - (size / 2.0 - radius);
    float filled = radius + 0.5 - (length(max(past, 0.0)) + min(max(past.x, past.y), 0.0));
    return clamp(filled, 0.0, 1.0) - (outline > 0.0 ? clamp(filled - outline, 0.0, 1.0) : 0.0);
}

float mask_coverage(uvec2 pixel) {
    uint at = detail.x + pixel.y * detail.y + pixel.x;
    return texelFetch(masks, ivec2(at % MASK_ROW, at / MASK_ROW), 0).r;
}

ivec2 halves(uint both) {
    return ivec2(both & 0xffffu, both >> 16u);
}

vec4 texel(vec2 at) {
    return texelFetch(page, halves(detail.x) + ivec2(at), 0);
}

// Filters by hand: a sampler's rounding could let in a trace of a neighbouring region.
// `offset` is from the picture's top left corner, in pixels.
vec4 picture(vec2 offset) {
    vec2 texels = vec2(halves(detail.y));
    vec2 texels_per_pixel = texels / size;
    if ((style & 3u) == NEAREST || ((style & SNAPPED) != 0u && texels == size)) {
        return texel(clamp((offset + NEAREST_NUDGE) * texels_per_pixel, vec2(0.0), texels - 1.0));
    }
    vec2 at = clamp(offset * texels_per_pixel - 0.5, vec2(0.0), texels - 1.0);
    vec2 far = ceil(at);
    vec2 weight = fract(at);
    vec4 upper = mix(texel(at), texel(vec2(far.x, at.y)), weight.x);
    vec4 lower = mix(texel(vec2(at.x, far.y)), texel(far), weight.x);
    return mix(upper, lower, weight.y);
}

void main() {
    vec2 from_anchor = floor(position) + 0.5 - anchor;
    vec2 offset = vec2(dot(from_anchor, normals.xy), dot(from_anchor, normals.zw));
    uint kind = style & 3u;
    bool snapped = (style & SNAPPED) != 0u;
    vec4 color = tint;
    if (kind == MASK) {
        color *= mask_coverage(uvec2(offset));
    } else if (kind != SHAPE) {
        if (!snapped) {
            vec2 coverage = clamp(size / 2.0 + 0.5 - abs(offset), vec2(0.0), min(size, 1.0));
            if ((style & TILE) != 0u) {
                coverage = clamp((size / 2.0 + TILE_OVERLAP - abs(offset)) * TILE_SLOPE, 0.0, 1.0);
            }
            color *= coverage.x * coverage.y;
            offset += size / 2.0;
        }
        color *= picture(offset);
    } else if (!snapped) {
        color *= box_coverage(offset, uintBitsToFloat(detail.x), uintBitsToFloat(detail.y));
    }
    result = color.bgra;
}
