// Draws one `Quad` an instance, by the same formulas as the CPU renderer.
// NEAREST_NUDGE and MASK_ROW are put before this by pipeline.rs.
// The shaders in ../webgl are this one in GLSL; change them together.

const NEAREST = 0u;
const SHAPE = 2u;
const MASK = 3u;
const SNAPPED = 4u;

// Corners farther apart than this would cost the rasteriser its precision.
const LONGEST_SIDE = 16384.0;

@group(0) @binding(0) var<uniform> surface_size: vec4f;
@group(1) @binding(0) var masks: texture_2d<f32>;
@group(2) @binding(0) var page: texture_2d<f32>;

struct Quad {
    @location(0) origin: vec2f,
    @location(1) x_axis: vec2f,
    @location(2) y_axis: vec2f,
    @location(3) detail: vec2u,
    // Colours and texels hold their bytes as blue, green, red, alpha.
    @location(4) color: vec4f,
    @location(5) style: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // The origin of a snapped quad, and the centre of any other.
    @location(0) @interpolate(flat, either) anchor: vec2f,
    // Unit vectors across its left and right sides, and across its top and bottom.
    @location(1) @interpolate(flat, either) normals: vec4f,
    // The distances between those sides, in pixels.
    @location(2) @interpolate(flat, either) size: vec2f,
    @location(3) @interpolate(flat, either) color: vec4f,
    @location(4) @interpolate(flat, either) detail: vec2u,
    @location(5) @interpolate(flat, either) style: u32,
}

// The unit vector at right angles to `along`, on the side of `across`.
fn normal_of(along: vec2f, across: vec2f) -> vec2f {
    let normal = normalize(vec2(-along.y, along.x));
    return normal * sign(dot(normal, across));
}

@vertex
fn place(quad: Quad, @builtin(vertex_index) index: u32) -> Fragment {
    let far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    var out = Fragment(vec4(0.0), quad.origin, vec4(0.0), vec2(0.0), quad.color, quad.detail, quad.style);
    var corner: vec2f;
    if (quad.style & SNAPPED) != 0u {
        let sides = quad.x_axis + quad.y_axis;
        out.normals = vec4(sign(sides.x), 0.0, 0.0, sign(sides.y));
        out.size = abs(sides);
        corner = clamp(quad.origin + select(vec2(0.0), sides, far), vec2(0.0), surface_size.xy);
    } else {
        let across = normal_of(quad.y_axis, quad.x_axis);
        let down = normal_of(quad.x_axis, quad.y_axis);
        out.anchor += (quad.x_axis + quad.y_axis) / 2.0;
        out.normals = vec4(across, down);
        out.size = vec2(dot(across, quad.x_axis), dot(down, quad.y_axis));
        let outward = select(vec2(-1.0), vec2(1.0), far);
        if !all(out.size > vec2(0.0)) {
            corner = vec2(0.0);
        } else if abs(dot(across, down)) < 1e-4 && all(out.size < vec2(LONGEST_SIDE)) {
            let reach = outward * (out.size / 2.0 + 0.6);
            corner = out.anchor + across * reach.x + down * reach.y;
        } else {
            let reach = outward * ((abs(quad.x_axis) + abs(quad.y_axis)) / 2.0 + 0.75);
            corner = clamp(floor(out.anchor + reach + 0.5), vec2(0.0), surface_size.xy);
        }
    }
    out.position = vec4((corner / surface_size.xy - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    return out;
}

// `offset` is from the box's centre, along its own axes.
fn box_coverage(offset: vec2f, size: vec2f, radius: f32, outline: f32) -> f32 {
    let past = abs(offset) - (size / 2.0 - radius);
    let filled = radius + 0.5 - (length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0));
    return saturate(filled) - select(0.0, saturate(filled - outline), outline > 0.0);
}

fn mask_coverage(pixel: vec2u, start: u32, width: u32) -> f32 {
    let at = start + pixel.y * width + pixel.x;
    return textureLoad(masks, vec2(at % MASK_ROW, at / MASK_ROW), 0).r;
}

fn halves(packed: u32) -> vec2u {
    return vec2(packed & 0xffffu, packed >> 16u);
}

// Filters by hand: a sampler's rounding could let in a trace of a neighbouring region.
// `offset` is from the picture's top left corner, in pixels.
fn picture(in: Fragment, offset: vec2f) -> vec4f {
    let corner = halves(in.detail.x);
    let texels = vec2f(halves(in.detail.y));
    let texels_per_pixel = texels / in.size;
    let one_to_one = (in.style & SNAPPED) != 0u && all(texels == in.size);
    if (in.style & 3u) == NEAREST || one_to_one {
        let at = clamp((offset + NEAREST_NUDGE) * texels_per_pixel, vec2(0.0), texels - 1.0);
        return textureLoad(page, corner + vec2u(at), 0);
    }
    let at = clamp(offset * texels_per_pixel - 0.5, vec2(0.0), texels - 1.0);
    let near = corner + vec2u(at);
    let far = corner + vec2u(ceil(at));
    let weight = fract(at);
    let upper = mix(textureLoad(page, near, 0), textureLoad(page, vec2(far.x, near.y), 0), weight.x);
    let lower = mix(textureLoad(page, vec2(near.x, far.y), 0), textureLoad(page, far, 0), weight.x);
    return mix(upper, lower, weight.y);
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    let from_anchor = floor(in.position.xy) + 0.5 - in.anchor;
    var offset = vec2(dot(from_anchor, in.normals.xy), dot(from_anchor, in.normals.zw));
    let kind = in.style & 3u;
    let snapped = (in.style & SNAPPED) != 0u;
    var color = in.color;
    if kind == MASK {
        color *= mask_coverage(vec2u(offset), in.detail.x, in.detail.y);
    } else if kind != SHAPE {
        if !snapped {
            let inside = in.size / 2.0 + 0.5 - abs(offset);
            let coverage = clamp(inside, vec2(0.0), min(in.size, vec2(1.0)));
            color *= coverage.x * coverage.y;
            offset += in.size / 2.0;
        }
        color *= picture(in, offset);
    } else if !snapped {
        color *= box_coverage(offset, in.size, bitcast<f32>(in.detail.x), bitcast<f32>(in.detail.y));
    }
    return color.bgra;
}
