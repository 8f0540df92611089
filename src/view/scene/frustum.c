#include "view/scene/frustum.h"

frustum frustum_from(view_camera camera, double aspect) {
    mat3 axes = mat3_from_quat(quat_from(camera.pose.rotation));
    float tangent = (float)tan(fmin(fmax(camera.field_of_view, 0.01), 3) / 2), wide = tangent * (float)aspect;
    return (frustum){.eye = camera.pose.position,
                     .right = axes.x,
                     .up = axes.y,
                     .forward = vec3_neg(axes.z),
                     .tangent_x = wide,
                     .tangent_y = tangent,
                     .secant_x = sqrtf(1 + wide * wide),
                     .secant_y = sqrtf(1 + tangent * tangent)};
}

void frustum_fit(frustum *self, float nearest, float farthest) {
    self->near = maxf(0.05f * nearest, clampf(0.01f * farthest, 1e-4f, 0.08f));
}

/* There is no far plane: the stored depth is 1 - near / distance. */
void frustum_clip_matrix(const frustum *self, float matrix[16]) {
    matrix_set_row(matrix, 0, vec3_scale(self->right, 1 / self->tangent_x), 0);
    matrix_set_row(matrix, 1, vec3_scale(self->up, 1 / self->tangent_y), 0);
    matrix_set_row(matrix, 2, self->forward, -2 * self->near);
    matrix_set_row(matrix, 3, self->forward, 0);
}
