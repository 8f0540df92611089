#include "view/scene/shadows.h"

/* Sizes go up in steps, so that shadows keep their resolution while the camera moves. */
static float rounded_up(float length) { return exp2f(ceilf(3 * log2f(maxf(length, 1e-3f))) / 3); }

/* The bounding sphere of a slice of the frustum, snapped to a whole texel so that shadows do not shimmer. */
static cascade cascade_between(const frustum *camera, const mat3 *sun_axes, float from, float to, int shadow_size) {
    float corner = camera->tangent_x * camera->tangent_x + camera->tangent_y * camera->tangent_y;
    float middle = minf((from + to) * (1 + corner) / 2, to);
    float radius = 1.02f * sqrtf((to - middle) * (to - middle) + corner * to * to);
    double texel = 2.0 * radius / (shadow_size > 0 ? shadow_size : 1);
    vec3 center = mat3_apply_transposed(sun_axes, vec3_scale(camera->forward, middle));
    center.x -= (float)remainder(center.x + dvec3_dot(camera->eye, dvec3_from(sun_axes->x)), texel);
    center.y -= (float)remainder(center.y + dvec3_dot(camera->eye, dvec3_from(sun_axes->y)), texel);
    return (cascade){to, radius, center};
}

shadow_cascades shadows_fit(const frustum *camera, float nearest, float farthest, int shadow_size) {
    vec3 away = vec3_neg(vec3_from(SUN)), across = vec3_unit_or(vec3_cross((vec3){0, 1, 0}, away), (vec3){1, 0, 0});
    shadow_cascades self = {.sun_axes = {across, vec3_cross(across, away), away}};
    float first = rounded_up(minf(maxf(9, 2.5f * nearest), nearest + (farthest - nearest) / 3));
    float last = rounded_up(maxf(minf(16 * first, 1.1f * farthest), 1.5f * first));
    float reaches[CASCADES] = {first, sqrtf(first * last), last};
    for (int i = 0; i < CASCADES; i++)
        self.cascades[i] = cascade_between(camera, &self.sun_axes, i ? reaches[i - 1] : 0, reaches[i], shadow_size);
    return self;
}

void shadows_matrix(const shadow_cascades *self, int index, float matrix[16]) {
    const cascade *it = &self->cascades[index];
    float scale = 0.5f / it->radius;
    matrix_set_row(matrix, 0, vec3_scale(self->sun_axes.x, scale), 0.5f - it->center.x * scale);
    matrix_set_row(matrix, 1, vec3_scale(self->sun_axes.y, scale), 0.5f - it->center.y * scale);
    matrix_set_row(matrix, 2, vec3_scale(self->sun_axes.z, scale), 0.5f - it->center.z * scale);
    matrix_set_row(matrix, 3, (vec3){0, 0, 0}, 1);
}
