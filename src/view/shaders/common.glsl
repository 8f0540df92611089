// Comes before every shader. Positions are in the world's axes, measured from the eye.

// As `frame_uniforms` in gl/passes.c.
layout(std140) uniform Frame {
    mat4 clip_from_eye;
    mat4 shadow_from_eye[3];
    vec3 right;        float near;       // right and up reach the picture's edges, one metre ahead
    vec3 up;           float pixel;      // a pixel's width, one metre ahead
    vec3 forward;      float fog;       // 1/m
    vec3 sun;          float in_space;
    vec3 shadow_reach; float shadow_taps;
    vec3 shadow_texel; float shadow_step; // m, and as a share of the map
    vec2 grid_offset;  vec2 size;         // the eye's place in the grid's period; pixels
    float floor_drop;                     // from the eye down to the grid under everything; 0: there is none
};

// Light is linear, and a square root stands for the sRGB curve.
vec3 tone_map(vec3 light) {
    light = max(light, 0.0);
    float peak = max(light.r, max(light.g, light.b));
    float over = max(peak - 0.75, 0.0);
    return sqrt(light * ((peak - over + over / (1.0 + 4.0 * over)) / max(peak, 1e-6)));
}

const vec3 HORIZON = vec3(0.70, 0.80, 0.90);

// How much of a pixel the lines at whole numbers cover. They fade where they come too close together.
float grid(vec2 at, vec2 footprint, float width) {
    vec2 drawn = max(footprint, width);
    vec2 cover = clamp((0.5 * (drawn + footprint) - abs(fract(at + 0.5) - 0.5)) / footprint, 0.0, 1.0);
    cover *= sqrt(width / drawn) * clamp(1.5 - 5.0 * footprint, 0.0, 1.0);
    return max(cover.x, cover.y);
}

#ifdef VERTEX
// One triangle that covers the screen, at the far plane.
vec4 screen_corner() { return vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0); }
#define VARYING out
#else
#define VARYING in
out vec4 result;
#endif
