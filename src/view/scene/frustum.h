/* What the camera can see. Positions are in the world's axes, measured from the eye. */
#ifndef SHOVE_VIEW_SCENE_FRUSTUM_H
#define SHOVE_VIEW_SCENE_FRUSTUM_H

#include "base/math/dvec.h"
#include "view/camera.h"

typedef struct frustum {
    dvec3 eye;
    vec3 right, up, forward;
    float tangent_x, tangent_y; /* of half the field of view, across and up */
    float secant_x, secant_y;   /* of the same half angles */
    float near;
} frustum;

frustum frustum_from(view_camera camera, double aspect);
/* Sets the near plane for things that lie between these distances. */
void frustum_fit(frustum *self, float nearest, float farthest);
/* Column-major, as OpenGL has it. */
void frustum_clip_matrix(const frustum *self, float matrix[16]);

static inline void matrix_set_row(float matrix[16], int row, vec3 axis, float offset) {
    matrix[row] = axis.x;
    matrix[4 + row] = axis.y;
    matrix[8 + row] = axis.z;
    matrix[12 + row] = offset;
}

static inline vec3 from_eye(const frustum *self, dvec3 point) { return vec3_from(dvec3_sub(point, self->eye)); }

/* Whether a sphere reaches inside its four sides. */
static inline bool frustum_touches(const frustum *self, vec3 center, float radius) {
    float depth = vec3_dot(center, self->forward);
    return fabsf(vec3_dot(center, self->right)) <= depth * self->tangent_x + radius * self->secant_x &&
           fabsf(vec3_dot(center, self->up)) <= depth * self->tangent_y + radius * self->secant_y;
}

#endif
