/* A moving mesh is searched in its own frame. These carry a query there, and its result back. */
#ifndef SHOVE_COLLIDE_QUERIES_FRAMES_H
#define SHOVE_COLLIDE_QUERIES_FRAMES_H

#include "collide/gjk/convex.h"

/* The target's bounds as the other part sees them. */
static inline aabb bounds_seen_from(const shape_part *target, transform pose) {
    aabb box = aabb_transform(target->bounds, transform_relative(pose, TRANSFORM_IDENTITY));
    double size = greater(largest_magnitude(dvec3_from(box.min)), largest_magnitude(dvec3_from(box.max)));
    return aabb_grow(box, (float)(2e-6 * size));
}

/* From the result in the other part's frame, with the roles exchanged. */
static inline separation exchanged(separation result, const affine_map *place) {
    return (separation){result.distance, reversed(linear_apply(&place->axes, result.normal)),
                        affine_apply(place, result.on_b), affine_apply(place, result.on_a)};
}

#endif
