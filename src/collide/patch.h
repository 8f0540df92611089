/* What the narrow phase finds between two parts a and b, in a's frame. */
#ifndef SHOVE_COLLIDE_PATCH_H
#define SHOVE_COLLIDE_PATCH_H

#include "base/lanes/record.h"
#include "geometry/shape.h"

enum { PATCH_POINTS = 4 };

/* Up to four points that share a normal.
 * normal:  unit, from a to b.
 * gap:     the least separation along the normal, negative when they overlap. It is never more than the true distance,
 *          and is set even when there are no points.
 * points:  on b's surface.
 * grazing: whether they meet only edge to edge, as a crate meets the next floor tile. */
#define PATCH_FIELDS(number, bits, vector, rotation) \
    vector normal; \
    number gap; \
    vector points[PATCH_POINTS]; \
    number separations[PATCH_POINTS]; \
    bits count, grazing, unused[2];
RECORD(patch, PATCH_FIELDS);

/* Overlaps narrower than this graze: 2 mm, or a share of the smaller part's half thickness. */
#define GRAZE_WIDTH 0.002f
#define GRAZE_SHARE 0.1f
/* A cosine. A face that shows a graze is more than 45 degrees from the normal. */
#define GRAZE_ALIGNMENT 0.7f

/* For parts of which the thinner has this half thickness. */
static inline float graze_width(float core_radius) { return minf(GRAZE_WIDTH, GRAZE_SHARE * core_radius); }
static inline float pair_graze_width(const shape_part *a, const shape_part *b) {
    return graze_width(minf(a->core_radius, b->core_radius));
}

/* A face gives more points than an edge pair, so it wins unless the edges are this much further apart, as a share of
 * the grazing width, and their axis is more than 8 degrees from its normal. */
#define EDGE_ADVANTAGE 0.1f
#define EDGE_ALIGNMENT 0.99f

/* A point with its own normal, as meshes give them. */
typedef struct contact_point {
    vec3 point; /* on b's surface */
    vec3 normal;
    float separation;
} contact_point;

typedef ARRAY(contact_point) contact_points;

static inline vec3 contact_on_a(contact_point contact) {
    return vec3_add_scaled(contact.point, contact.normal, -contact.separation);
}

/* Keeps up to four of the points that will hold the patch steady across `result->normal`. The first is the deepest,
 * within 0.3 mm. `center` is where the load most likely is, such as the smaller part's core. If that is null the
 * corners only spread from the deepest point, and the first is within 0.1 mm of it. */
void patch_reduce_about(patch *result, const contact_point *points, uint32_t count, const vec3 *center);

static inline void patch_reduce(patch *result, const contact_point *points, uint32_t count) {
    patch_reduce_about(result, points, count, NULL);
}

/* The core of the smaller part, in a's frame. */
static inline vec3 smaller_core(const shape_part *a, const shape_part *b, transform pose) {
    vec3 half_a = aabb_half(a->bounds), half_b = aabb_half(b->bounds);
    return vec3_dot(half_a, half_a) < vec3_dot(half_b, half_b) ? a->core : transform_point(pose, b->core);
}

/* Sorts points into at most `capacity` patches of like normals, deepest first, and returns how many. The points are
 * reordered. If b is a capsule, `radius` keeps them under its axis when their normals are merged. */
uint32_t patch_cluster_about(contact_point *points, uint32_t count, float radius, const vec3 *center, patch *patches,
                             uint32_t capacity);

static inline uint32_t patch_cluster(contact_point *points, uint32_t count, float radius, patch *patches,
                                     uint32_t capacity) {
    return patch_cluster_about(points, count, radius, NULL, patches, capacity);
}

#endif
