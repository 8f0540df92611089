// Depth from the sun.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 3) in mat3x4 rows;
uniform int variant; // the cascade

void main() {
    vec4 mapped = shadow_from_eye[variant] * vec4(vec4(position, 1.0) * rows, 1.0);
    gl_Position = vec4(2.0 * mapped.xyz - 1.0, 1.0);
}
#else
void main() {}
#endif
