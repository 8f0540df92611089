/* Casts and overlaps against one part, of any kind. Everything is in that part's frame, and nothing allocates. */
#ifndef SHOVE_COLLIDE_QUERIES_QUERY_H
#define SHOVE_COLLIDE_QUERIES_QUERY_H

#include "geometry/shape.h"

typedef struct part_hit {
    float distance;     /* casts: how far it travelled, 0 if it began inside. Overlaps: the depth */
    vec3 point, normal; /* on the target, and pointing out of it; on a mesh, towards the side that was hit */
} part_hit;

/* `direction` has unit length. Meshes are hit from both sides. */
bool part_cast_ray(const shape_part *target, vec3 from, vec3 direction, float reach, part_hit *hit);

/* Passes over a convex target, or a triangle, that `moving` starts in contact with and does not move into. */
bool part_cast_part(const shape_part *target, const shape_part *moving, transform from, vec3 direction, float reach,
                    part_hit *hit);

/* The deepest overlap. Moving `other` by the depth along the normal ends it, for a mesh with that triangle. */
bool part_overlap(const shape_part *target, const shape_part *other, transform pose, part_hit *hit);

/* Whether a mesh, if it is closed, has an inside for overlaps. Otherwise it may be a room, with things in it. */
static inline bool part_is_filled(const shape_part *part, bool sensor, bool moves) {
    return part->mesh && (sensor || (moves && !part->mesh->inside_out));
}

/* Like `part_overlap`, but a closed mesh that is filled also overlaps what is wholly within it. The depth is then that
 * of the shortest way out along one of its axes. */
bool part_overlap_filled(const shape_part *target, bool target_filled, const shape_part *other, bool other_filled,
                         transform pose, part_hit *hit);

#endif
