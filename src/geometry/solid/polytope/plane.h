/* Planes with integer coefficients, and the exact tests on the points where three of them meet. */
#ifndef SHOVE_GEOMETRY_SOLID_POLYTOPE_PLANE_H
#define SHOVE_GEOMETRY_SOLID_POLYTOPE_PLANE_H

#include "base/math/affine.h"

/* A normal's largest component is exactly this, so equal planes have equal coefficients. */
enum { PLANE_NORMAL = 10000000 };
/* Offsets are for points in centimetres. With a decimal grid, sizes as people write them are exact. */
#define PLANE_UNITS 100.0
/* Metres. All that is worked on lies within this of the origin, along each axis. */
#define PLANE_REACH 1.2e5
/* No plane beyond this meets that cube. The side test then stays below 1e37, where 128 bits hold 1.7e38. */
#define PLANE_MAX_OFFSET INT64_C(370000000000000)

/* The inside is where normal . p <= offset. */
typedef struct plane {
    int64_t offset;
    int32_t normal[3];
} plane;

static inline bool plane_equal(const plane *a, const plane *b) {
    return a->offset == b->offset && a->normal[0] == b->normal[0] && a->normal[1] == b->normal[1] &&
           a->normal[2] == b->normal[2];
}

static inline plane plane_opposite(const plane *p) {
    return (plane){-p->offset, {-p->normal[0], -p->normal[1], -p->normal[2]}};
}

static inline dvec3 plane_direction(const plane *p) { return (dvec3){p->normal[0], p->normal[1], p->normal[2]}; }

/* How far outside a point in metres is, times the length of the normal. */
static inline double plane_height(const plane *p, dvec3 point) {
    return dvec3_dot(plane_direction(p), point) - (double)p->offset * (1 / PLANE_UNITS);
}

static inline double plane_distance(const plane *p, dvec3 point) {
    return plane_height(p, point) / dvec3_length(plane_direction(p));
}

/* A height beyond this has the right sign, for a corner from `plane_corner` whose coordinates' magnitudes add up to
 * `reach` at most. It allows for 36 roundings, where there are at most 14. */
static inline double plane_error_bound(double reach) { return 4e-15 * PLANE_NORMAL * reach; }

/* The plane through a point, in metres, with its outside along `direction`. */
plane plane_through(dvec3 direction, dvec3 point);
plane plane_across_axis(int axis, int sign, double position);

/* These take three planes that meet in one point. The first gives it in metres, whatever their order. */
dvec3 plane_corner(const plane *a, const plane *b, const plane *c);
/* Exact: -1 if it is inside `test`, 0 on it and 1 outside. */
int plane_corner_side(const plane *a, const plane *b, const plane *c, const plane *test);
/* The point on a grid of 2^-24 cm, the same from any three planes that meet there. It must be within PLANE_REACH. */
void plane_corner_key(const plane *a, const plane *b, const plane *c, int64_t key[3]);
#define PLANE_KEYS_PER_METRE (PLANE_UNITS * (1 << 24))

/* A line, the same from any two planes that meet in it. It runs most nearly along `axis`. */
typedef struct line_key {
    int64_t axis;
    int64_t slopes[2], intercepts[2];
} line_key;

line_key plane_line_key(const plane *a, const plane *b);

#endif
