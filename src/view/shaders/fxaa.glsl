// Copies the picture, blurring along its edges, after Timothy Lottes's FXAA.
VARYING vec2 at;

#ifdef VERTEX
void main() {
    gl_Position = screen_corner();
    at = 0.5 + 0.5 * gl_Position.xy;
}
#else
uniform sampler2D source;

vec3 color_at(vec2 pixels) { return textureLod(source, at + pixels / size, 0.0).rgb; }
float brightness_at(vec2 pixels) { return dot(color_at(pixels), vec3(0.3, 0.55, 0.15)); }

void main() {
    float rising = brightness_at(vec2(0.5, 0.5)) - brightness_at(vec2(-0.5, -0.5));
    float falling = brightness_at(vec2(0.5, -0.5)) - brightness_at(vec2(-0.5, 0.5));
    vec2 along = vec2(falling - rising, falling + rising);
    along *= min(6.0 * length(along), 0.6) / max(length(along), 1e-5);
    result = vec4(0.5 * (color_at(along) + color_at(-along)), 1.0);
}
#endif
