uniform highp sampler2D page;

in vec2 texel;
flat in vec4 tint;

out vec4 result;

void main() {
    result = (tint * texelFetch(page, ivec2(texel), 0)).bgra;
}
