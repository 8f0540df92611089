// Lit surfaces. PERMUTATION is a `surface_pattern` of meshes/mesh.h: each is compiled by itself, because a software
// driver pays for every branch.
#define PLAIN 0
#define BEVEL 1
#define BALL 2
#define WHEEL 3
#define CHARACTER 4
#define GROUND 5

VARYING vec3 eye_offset, normal;
flat VARYING vec4 base_color, glow;
#if PERMUTATION != PLAIN && PERMUTATION != GROUND
VARYING vec3 local;
#endif
#if PERMUTATION == BEVEL
flat VARYING mat3 axes;
flat VARYING vec3 lengths;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in mat3x4 rows;
layout(location = 6) in vec4 color;
layout(location = 7) in vec4 glow_color;

void main() {
    mat3 m = transpose(mat3(rows));
    vec3 scale = vec3(length(m[0]), length(m[1]), length(m[2]));
    mat3 unit = mat3(m[0] / scale.x, m[1] / scale.y, m[2] / scale.z);
    mat3 cofactors = mat3(cross(unit[1], unit[2]), cross(unit[2], unit[0]), cross(unit[0], unit[1]));
    eye_offset = vec4(position, 1.0) * rows;
    normal = normalize(cofactors * (vertex_normal / scale));
    vec3 tint = mix(color.rgb, vertex_color.rgb, vertex_color.a);
    base_color = vec4(tint * tint, color.a);
    glow = vec4(glow_color.rgb * glow_color.rgb, glow_color.a);
#if PERMUTATION == CHARACTER
    local = vertex_normal;
#elif PERMUTATION != PLAIN && PERMUTATION != GROUND
    local = position;
#endif
#if PERMUTATION == BEVEL
    axes = unit;
    lengths = scale;
#endif
    gl_Position = clip_from_eye * vec4(eye_offset, 1.0);
}
#else
uniform sampler2DArrayShadow shadow_map;

float sunlight(vec3 n, float depth) {
    if (shadow_taps == 0.0)
        return 1.0;
    bool past_first = depth > shadow_reach.x, past_second = depth > shadow_reach.y;
    float texel = past_second ? shadow_texel.z : past_first ? shadow_texel.y : shadow_texel.x;
    vec4 lifted = vec4(eye_offset + n * (1.6 * texel), 1.0);
    vec3 at = past_second  ? (shadow_from_eye[2] * lifted).xyz
              : past_first ? (shadow_from_eye[1] * lifted).xyz
                           : (shadow_from_eye[0] * lifted).xyz;
    float layer = float(past_first) + float(past_second), lit = 0.0;
    int side = int(shadow_taps);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            lit +=
                texture(shadow_map, vec4(at.xy + (vec2(x, y) - 0.5 * (shadow_taps - 1.0)) * shadow_step, layer, at.z));
    return mix(lit / (shadow_taps * shadow_taps), 1.0, clamp(10.0 * depth / shadow_reach.z - 9.0, 0.0, 1.0));
}

// 0 on one side of zero and 1 on the other, blurred over a pixel.
float side_of(float value) { return clamp(0.5 + value / max(fwidth(value), 1e-9), 0.0, 1.0); }
float either(float a, float b) { return a + b - 2.0 * a * b; }

// Marks that show where one thing ends and how it turns. Returns how much of an edge this is.
float decorate(inout vec3 albedo, inout vec3 n, float depth) {
#if PERMUTATION == BEVEL
    float width = min(0.07 * min(lengths.x, min(lengths.y, lengths.z)), 0.03);
    float drawn = max(width, 2.0 * pixel * depth), strength = width / drawn;
    vec3 nearness = max(1.0 - (0.5 - abs(local)) * lengths / drawn, 0.0);
    float edge = strength * clamp(nearness.x + nearness.y + nearness.z - 1.0, 0.0, 1.0);
    n = normalize(mix(n, axes * (nearness * sign(local)), strength));
    albedo *= 1.0 - 0.35 * edge * edge;
    return edge;
#elif PERMUTATION == BALL
    albedo = mix(albedo, 0.7 * albedo + 0.12, either(side_of(local.x), either(side_of(local.y), side_of(local.z))));
#elif PERMUTATION == WHEEL
    albedo = mix(albedo, 0.8 * albedo + 0.05, either(side_of(local.x), side_of(local.z)));
#elif PERMUTATION == CHARACTER
    float visor = side_of(0.2 - length(vec2(max(abs(local.x) - 0.45, 0.0), local.y - 0.3))) * step(local.z, 0.0);
    albedo = mix(albedo, vec3(0.01, 0.02, 0.04), visor);
#elif PERMUTATION == GROUND
    vec2 at = eye_offset.xz + grid_offset, footprint = max(fwidth(at), 1e-6);
    float lines = max(0.13 * grid(at, footprint, 0.02), 0.24 * grid(0.2 * at, 0.2 * footprint, 0.008));
    albedo *= 1.0 - lines * step(0.5, n.y);
#endif
    return 0.0;
}

void main() {
    float distance = length(eye_offset), depth = dot(eye_offset, forward);
    vec3 toward_eye = -eye_offset / distance, albedo = base_color.rgb;
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    float lit = sunlight(n, depth) * clamp(8.0 * dot(n, sun), 0.0, 1.0);
    float edge = decorate(albedo, n, depth);

    vec3 ambient = mix(vec3(0.33, 0.30, 0.28), vec3(0.39, 0.46, 0.60), 0.5 + 0.5 * n.y);
    ambient *= (1.0 + 0.14 * n.x) * (1.0 - 0.55 * in_space);
    vec3 sunshine = vec3(1.08, 0.98, 0.79) * lit * (1.0 + 0.25 * in_space);
    vec3 light = albedo * (ambient + sunshine * max(dot(n, sun), 0.0));
#if PERMUTATION != GROUND
    float gloss = max(dot(n, normalize(sun + toward_eye)), 0.0), rim = 1.0 - abs(dot(n, toward_eye));
    light += sunshine * (0.16 * gloss / (60.0 - 59.0 * gloss)); // Schlick's stand-in for a power
    rim *= rim;
    light += ambient * (0.10 * rim * rim);
#else
    float rim = 0.0;
#endif
    light = mix(light, 1.5 * glow.rgb, glow.a * min(0.3 + 0.7 * rim + 4.0 * edge, 1.0));

    float thickness = fog * distance;
    light = mix(HORIZON, light, 1.0 / (1.0 + thickness * thickness));
    result = vec4(tone_map(light), min(base_color.a * (1.0 + rim + 3.0 * edge), 1.0));
}
#endif
