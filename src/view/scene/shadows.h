/* Cascaded shadow maps: what the sun sees of each range of the camera's depth. */
#ifndef SHOVE_VIEW_SCENE_SHADOWS_H
#define SHOVE_VIEW_SCENE_SHADOWS_H

#include "view/scene/frustum.h"

enum { CASCADES = 3 };

/* Towards the sun. */
#define SUN ((dvec3){-0.56, 0.72, 0.41})

/* The square of the sun's view that shades one range of distances. */
typedef struct cascade {
    float reach;  /* the depth at which the next takes over */
    float radius; /* half the square's edge */
    vec3 center;  /* along the sun's axes */
} cascade;

typedef struct shadow_cascades {
    mat3 sun_axes; /* Z is away from the sun */
    cascade cascades[CASCADES];
} shadow_cascades;

/* For things that lie between these distances, and maps of `shadow_size` texels along each edge. */
shadow_cascades shadows_fit(const frustum *camera, float nearest, float farthest, int shadow_size);
/* Column-major. It gives a shadow map's coordinates, each from 0 to 1. */
void shadows_matrix(const shadow_cascades *self, int index, float matrix[16]);

/* Whether a sphere, whose centre is given along the sun's axes, can shade anything in the cascade. */
static inline bool cascade_holds(const cascade *self, vec3 center, float radius) {
    vec3 offset = vec3_sub(center, self->center);
    return maxf(maxf(fabsf(offset.x), fabsf(offset.y)), offset.z) <= self->radius + radius;
}

#endif
