// Ambient occlusion from the depth buffer, after McGuire and others' Alchemy method. PERMUTATION is the pass: 0 samples
// at half size, 1 blurs that, and 2 gives the factor for each pixel of the picture.
#ifdef VERTEX
void main() { gl_Position = screen_corner(); }
#else
uniform sampler2D source;

#if PERMUTATION == 0
vec3 position_at(ivec2 at) {
    float stored = texelFetch(source, clamp(at, ivec2(0), ivec2(size) - 1), 0).r;
    return vec3((vec2(at) + 0.5 - 0.5 * size) * pixel, -1.0) * (near / max(1.0 - stored, 1e-7));
}

// Towards whichever neighbour lies on the same surface.
vec3 slope(ivec2 at, vec3 here, ivec2 stride) {
    vec3 ahead = position_at(at + stride) - here, back = here - position_at(at - stride);
    bool has_ahead = all(lessThan(at + stride, ivec2(size))), has_back = all(greaterThanEqual(at, stride));
    return has_ahead && (!has_back || abs(ahead.z) < abs(back.z)) ? ahead : back;
}

void main() {
    const int TAPS = 12;
    ivec2 cell = ivec2(gl_FragCoord.xy), at = 2 * cell;
    vec3 here = position_at(at), n = normalize(cross(slope(at, here, ivec2(2, 0)), slope(at, here, ivec2(0, 2))));
    float reach = 0.045 * size.y, radius = reach * pixel * -here.z;
    float turn = float((cell.x & 3) * 4 + (cell.y & 3)) / 16.0, shade = 0.0;
    vec2 direction = vec2(cos(43.982 * turn), sin(43.982 * turn));
    for (int i = 0; i < TAPS; i++) {
        direction = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * direction; // the golden angle
        float share = (float(i) + turn + 0.5) / float(TAPS);
        ivec2 tap = clamp(at + ivec2(direction * (2.0 + reach * share * sqrt(share))), ivec2(0), ivec2(size) - 1);
        vec3 offset = (position_at(tap) - here) / radius;
        float squared = dot(offset, offset);
        shade += max(dot(offset, n) * inversesqrt(squared + 1e-4) - 0.12, 0.0) * max(1.0 - 0.3 * squared, 0.0);
    }
    float fade = step(-here.z, 1e6 * near) / (1.0 + 4.0 * here.z * here.z * fog * fog);
    result = vec4(1.0 - fade * min(0.95 * shade / float(TAPS), 0.5), log2(-here.z), 0.0, 1.0);
}
#elif PERMUTATION == 1
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    float depth = texelFetch(source, at, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 tap = texelFetch(source, clamp(at + ivec2(i & 3, i >> 2) - 2, ivec2(0), last), 0).rg;
        sum += vec2(tap.r, 1.0) * max(1.0 - 12.0 * abs(tap.g - depth), 0.0);
    }
    result = vec4(sum.x / sum.y);
}
#else
void main() { result = vec4(texture(source, (gl_FragCoord.xy + 0.5) / vec2(2 * textureSize(source, 0))).rrr, 1.0); }
#endif
#endif
