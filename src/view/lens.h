/* What the camera and the sun can see. Places are in the world's axes, measured from the eye. */
#ifndef SHOVE_VIEW_LENS_H
#define SHOVE_VIEW_LENS_H

#include "base/math/dvec.h"
#include "view/view.h"

enum { CASCADES = 3 };

/* Towards the sun. */
#define SUN ((dvec3){-0.56, 0.72, 0.41})

/* The square of the sun's view that shades one range of distances. */
typedef struct cascade {
    float reach;  /* the depth at which the next takes over */
    float radius; /* half the square's edge */
    vec3 center;  /* along the sun's axes */
} cascade;

typedef struct lens {
    dvec3 eye;
    vec3 right, up, forward;
    float spread_x, spread_y; /* half the picture's width and height, one metre ahead */
    float secant_x, secant_y;
    float near;
    mat3 sun_axes; /* Z is away from the sun */
    cascade cascades[CASCADES];
} lens;

lens lens_from(view_camera camera, double aspect);
/* Sets the near plane and the cascades, for things that lie between these distances. */
void lens_focus(lens *self, float nearest, float farthest, int shadow_size);

/* Column-major, as OpenGL has them. The second gives a shadow map's coordinates, each from 0 to 1. */
void lens_clip_matrix(const lens *self, float matrix[16]);
void lens_shadow_matrix(const lens *self, int index, float matrix[16]);

static inline vec3 lens_place(const lens *self, dvec3 point) { return vec3_from(dvec3_sub(point, self->eye)); }

static inline bool lens_sees(const lens *self, vec3 center, float radius) {
    float depth = vec3_dot(center, self->forward);
    return fabsf(vec3_dot(center, self->right)) <= depth * self->spread_x + radius * self->secant_x &&
           fabsf(vec3_dot(center, self->up)) <= depth * self->spread_y + radius * self->secant_y;
}

/* Whether a ball, whose centre is given along the sun's axes, can shade anything in the cascade. */
static inline bool cascade_holds(const cascade *self, vec3 center, float radius) {
    vec3 offset = vec3_sub(center, self->center);
    return maxf(maxf(fabsf(offset.x), fabsf(offset.y)), offset.z) <= self->radius + radius;
}

#endif
