/* Ray casts, shape casts and overlaps. A null filter sees every part that is not a sensor.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_QUERIES_H
#define SHOVE_QUERIES_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shove_filter {
    shove_id ignore;        /* an object not to see, such as the one that asks */
    const char *class_name; /* if not null, see only what would block a part of this class */
    uint32_t mobilities;    /* see only objects whose bit, 1 << mobility, is set */
    bool sensors;           /* see sensors too */
    /* If not null, has the last word. It must not change the world or start another query. */
    bool (*accept)(void *context, shove_id object);
    void *context;
} shove_filter;

#define SHOVE_FILTER(...) ((shove_filter){.mobilities = UINT32_MAX, __VA_ARGS__})
size_t shove_filter_init(shove_filter *filter, size_t size); /* the macro's defaults */

typedef struct shove_hit {
    shove_id object; /* SHOVE_NO_ID: nothing was hit */
    uint32_t part;
    double distance;          /* casts: how far it travelled, 0 if it began inside. Overlaps: the depth */
    shove_vec3 point, normal; /* on the object that was hit, and pointing out of it */
} shove_hit;

/* Finds the nearest hit within `reach` metres (0 to 4e7). `direction` may have any length but 0. A miss is SHOVE_OK,
 * with SHOVE_NO_ID in `hit->object`. */
shove_status shove_cast_ray(shove_world *world, shove_vec3 from, shove_vec3 direction, double reach,
                            const shove_filter *filter, shove_hit *hit);
/* The same for one of this world's shapes, which moves without turning. It passes over a part that it starts in contact
 * with and moves away from. */
shove_status shove_cast_shape(shove_world *world, const shove_shape *shape, shove_pose from, shove_vec3 direction,
                              double reach, const shove_filter *filter, shove_hit *hit);

/* Finds the deepest overlap with each object, in a repeatable order. Writes up to `capacity` of them, and sets `count`
 * to how many there are; `hits` may be null. Moving the shape by `distance` along `normal` ends that overlap. */
shove_status shove_overlap(shove_world *world, const shove_shape *shape, shove_pose pose, const shove_filter *filter,
                           shove_hit *hits, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
