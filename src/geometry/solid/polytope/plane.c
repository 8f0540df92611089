/* Exact predicates in 128-bit integers. */
#include "geometry/solid/polytope/plane.h"

#include <stdlib.h>

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

/* A component this small is what rounding a rotation to floats leaves of a zero. */
enum { NORMAL_NOISE = 5 };

plane plane_through(dvec3 direction, dvec3 point) {
    double scale = PLANE_NORMAL / largest_magnitude(direction);
    const double components[3] = {direction.x, direction.y, direction.z};
    plane result = {0};
    for (int i = 0; i < 3; i++) {
        int32_t rounded = (int32_t)(components[i] * scale + copysign(0.5, components[i]));
        result.normal[i] = abs(rounded) > NORMAL_NOISE ? rounded : 0;
    }
    double offset = dvec3_dot(plane_direction(&result), point) * PLANE_UNITS;
    offset = between(offset, -(double)PLANE_MAX_OFFSET, (double)PLANE_MAX_OFFSET);
    result.offset = (int64_t)(offset + copysign(0.5, offset));
    return result;
}

plane plane_across_axis(int axis, int sign, double position) {
    dvec3 unit = {axis == 0, axis == 1, axis == 2};
    return plane_through(dvec3_scale(unit, sign), dvec3_scale(unit, position));
}

static inline void cross(const plane *a, const plane *b, int64_t result[3]) {
    const int32_t *p = a->normal, *q = b->normal;
    result[0] = (int64_t)p[1] * q[2] - (int64_t)p[2] * q[1];
    result[1] = (int64_t)p[2] * q[0] - (int64_t)p[0] * q[2];
    result[2] = (int64_t)p[0] * q[1] - (int64_t)p[1] * q[0];
}

/* The point is `at` over `weight`, by Cramer's rule. */
typedef struct exact_point {
    int128 at[3], weight;
} exact_point;

static inline exact_point meet(const plane *a, const plane *b, const plane *c) {
    int64_t bc[3], ca[3], ab[3];
    cross(b, c, bc);
    cross(c, a, ca);
    cross(a, b, ab);
    exact_point point;
    point.weight = (int128)a->normal[0] * bc[0] + (int128)a->normal[1] * bc[1] + (int128)a->normal[2] * bc[2];
    for (int i = 0; i < 3; i++)
        point.at[i] = (int128)a->offset * bc[i] + (int128)b->offset * ca[i] + (int128)c->offset * ab[i];
    return point;
}

/* Correctly rounded below 2^104: both halves are exact as doubles. It is faster than the compiler's conversion. */
static inline double rounded(int128 value) {
    const int64_t half = INT64_C(1) << 52;
    return (double)(int64_t)(value >> 52) * (double)half + (double)(int64_t)((uint128)value & (uint64_t)(half - 1));
}

dvec3 plane_corner(const plane *a, const plane *b, const plane *c) {
    exact_point point = meet(a, b, c);
    double weight = rounded(point.weight) * PLANE_UNITS;
    return (dvec3){rounded(point.at[0]) / weight + 0.0, rounded(point.at[1]) / weight + 0.0,
                   rounded(point.at[2]) / weight + 0.0};
}

int plane_corner_side(const plane *a, const plane *b, const plane *c, const plane *test) {
    exact_point point = meet(a, b, c);
    int128 height = point.at[0] * test->normal[0] + point.at[1] * test->normal[1] + point.at[2] * test->normal[2] -
                    point.weight * test->offset;
    int side = (height > 0) - (height < 0);
    return point.weight > 0 ? side : -side;
}

/* Truncation depends on the quotient alone, however the fraction is written. */
static int64_t fixed_point(int128 numerator, int128 denominator, int bits) {
    return (int64_t)(numerator * (INT64_C(1) << bits) / denominator);
}

void plane_corner_key(const plane *a, const plane *b, const plane *c, int64_t key[3]) {
    exact_point point = meet(a, b, c);
    for (int i = 0; i < 3; i++)
        key[i] = fixed_point(point.at[i], point.weight, 24);
}

line_key plane_line_key(const plane *a, const plane *b) {
    int64_t along[3], through[3];
    cross(a, b, along);
    int axis = 0;
    for (int i = 1; i < 3; i++)
        axis = llabs(along[i]) > llabs(along[axis]) ? i : axis;
    plane origin = {0};
    origin.normal[axis] = PLANE_NORMAL;
    plane_corner_key(a, b, &origin, through);
    line_key line = {axis};
    for (int i = 0; i < 2; i++) {
        line.slopes[i] = fixed_point(along[(axis + 1 + i) % 3], along[axis], 60);
        line.intercepts[i] = through[(axis + 1 + i) % 3];
    }
    return line;
}
