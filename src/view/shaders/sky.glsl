// What lies behind everything. PERMUTATION is 0 for a clear day, 1 for space, and 2 for a day with clouds.
#ifdef VERTEX
void main() { gl_Position = screen_corner(); }
#else
vec3 hash(vec3 cell) {
    uvec3 v = uvec3(ivec3(cell) + 4096) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint h = v.x ^ v.y ^ v.z;
    h = (h ^ h >> 15) * 2246822519u;
    h ^= h >> 13;
    return vec3(uvec3(h, h >> 10, h >> 20) & 1023u) / 1023.0;
}

vec3 stars(vec3 ray, float cells) {
    vec3 cell = floor(ray * cells), chance = hash(cell);
    float miss = length(normalize(cell + 0.3 + 0.4 * chance) - ray) / max(1.3 * pixel, 0.0011);
    float brightness = fract(37.0 * chance.x + 11.0 * chance.z);
    brightness *= brightness * brightness;
    return mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.85, 0.6), chance.y) * brightness * brightness * max(1.0 - miss, 0.0);
}

float noise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(hash(vec3(cell, 0.0)).x, hash(vec3(cell + vec2(1.0, 0.0), 0.0)).x, t.x),
               mix(hash(vec3(cell + vec2(0.0, 1.0), 0.0)).x, hash(vec3(cell + 1.0, 0.0)).x, t.x), t.y);
}

float clouds(vec3 ray) {
    vec2 at = 1.6 * ray.xz / (max(ray.y, 0.0) + 0.12);
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.03; weight *= 0.5) {
        sum += weight * noise(at);
        at = mat2(1.7, 1.2, -1.2, 1.7) * at + 7.0;
    }
    return smoothstep(0.52, 0.74, sum) * smoothstep(0.01, 0.16, ray.y);
}

void main() {
    vec2 at = 2.0 * gl_FragCoord.xy / size - 1.0;
    vec3 ray = normalize(forward + right * at.x + up * at.y);
    float from_sun = 1.0 - dot(ray, sun);
    vec3 light = vec3(1.0, 0.9, 0.7) * (0.0004 / (from_sun + 0.0001));
#if PERMUTATION == 1
    float off_band = dot(ray, vec3(0.48, 0.84, 0.25)) + 0.08 * sin(5.0 * ray.x + 3.0 * ray.z) + 0.25;
    float band = 1.0 / (1.0 + 22.0 * off_band * off_band);
    light += vec3(0.001, 0.0015, 0.005) + band * band * mix(vec3(0.004, 0.014, 0.04), vec3(0.03, 0.01, 0.04), ray.z * ray.z);
    light += stars(ray, 30.0) + band * stars(ray, 75.0);
#else
    float height = abs(ray.y) / (abs(ray.y) + 0.3);
    light += mix(HORIZON, ray.y > 0.0 ? vec3(-0.12, 0.2, 0.72) : vec3(0.20, 0.31, 0.48), height);
    float reach = floor_drop / max(-ray.y, 1e-3);
    vec2 spot = 0.2 * (ray.xz * reach + grid_offset);
    light += 0.10 * height * grid(spot, max(fwidth(spot), 1e-6), 0.008) * step(1e-3, min(floor_drop, -ray.y));
#endif
#if PERMUTATION == 2
    light = mix(light, vec3(1.1), 0.8 * clouds(ray));
#endif
    result = vec4(tone_map(light), 1.0);
}
#endif
