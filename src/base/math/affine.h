/* Linear and affine maps in double precision. */
#ifndef SHOVE_BASE_MATH_AFFINE_H
#define SHOVE_BASE_MATH_AFFINE_H

#include "base/math/dvec.h"

/* A matrix by its columns. */
typedef struct linear_map {
    dvec3 x, y, z;
} linear_map;

typedef struct affine_map {
    linear_map axes;
    dvec3 origin;
} affine_map;

#define LINEAR_IDENTITY ((linear_map){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double between(double a, double low, double high) { return lesser(greater(a, low), high); }

static inline dvec3 reversed(dvec3 a) { return (dvec3){-a.x, -a.y, -a.z}; }
static inline dvec3 blend(dvec3 a, dvec3 b, double t) { return dvec3_add_scaled(a, dvec3_sub(b, a), t); }
static inline double squared_length(dvec3 a) { return dvec3_dot(a, a); }
static inline double largest_magnitude(dvec3 a) { return greater(fabs(a.x), greater(fabs(a.y), fabs(a.z))); }

/* Twice the triangle's area, along its normal. */
static inline dvec3 area_vector(dvec3 a, dvec3 b, dvec3 c) { return dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a)); }

/* Some unit vector at right angles to `a`. */
static inline dvec3 any_perpendicular(dvec3 a) {
    dvec3 across = fabs(a.x) > fabs(a.z) ? (dvec3){a.y, -a.x, 0} : (dvec3){0, a.z, -a.y};
    return dvec3_unit_or(across, (dvec3){1, 0, 0});
}

static inline dvec3 linear_apply(const linear_map *m, dvec3 v) {
    return dvec3_add_scaled(dvec3_add_scaled(dvec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline dvec3 linear_apply_transposed(const linear_map *m, dvec3 v) {
    return (dvec3){dvec3_dot(m->x, v), dvec3_dot(m->y, v), dvec3_dot(m->z, v)};
}

static inline linear_map linear_mul(const linear_map *outer, const linear_map *inner) {
    return (linear_map){linear_apply(outer, inner->x), linear_apply(outer, inner->y), linear_apply(outer, inner->z)};
}

static inline linear_map linear_transposed(const linear_map *m) {
    return (linear_map){{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
}

/* Adds `weight` times the outer product r r^T. */
static inline void linear_add_outer(linear_map *sum, dvec3 r, double weight) {
    sum->x = dvec3_add_scaled(sum->x, r, r.x * weight);
    sum->y = dvec3_add_scaled(sum->y, r, r.y * weight);
    sum->z = dvec3_add_scaled(sum->z, r, r.z * weight);
}

static inline double linear_determinant(const linear_map *m) { return dvec3_dot(m->x, dvec3_cross(m->y, m->z)); }

static inline linear_map linear_inverse(const linear_map *m) {
    double s = 1 / linear_determinant(m);
    linear_map rows = {dvec3_scale(dvec3_cross(m->y, m->z), s), dvec3_scale(dvec3_cross(m->z, m->x), s),
                       dvec3_scale(dvec3_cross(m->x, m->y), s)};
    return linear_transposed(&rows);
}

/* The quaternion need not have unit length: one rounded to floats still gives a true rotation. */
static inline linear_map linear_from_rotation(dquat q) {
    double s = 2 / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    double xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    double wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (linear_map){{1 - s * (yy + zz), s * (xy + wz), s * (xz - wy)},
                        {s * (xy - wz), 1 - s * (xx + zz), s * (yz + wx)},
                        {s * (xz + wy), s * (yz - wx), 1 - s * (xx + yy)}};
}

static inline affine_map affine_from_transform(transform t) {
    return (affine_map){linear_from_rotation(dquat_from(t.rotation)), dvec3_from(t.position)};
}

static inline dvec3 affine_apply(const affine_map *m, dvec3 p) {
    return dvec3_add(m->origin, linear_apply(&m->axes, p));
}

static inline affine_map affine_mul(const affine_map *outer, const affine_map *inner) {
    return (affine_map){linear_mul(&outer->axes, &inner->axes), affine_apply(outer, inner->origin)};
}

/* These two undo a map that only turns and moves. */
static inline dvec3 rigid_unapply(const affine_map *m, dvec3 p) {
    return linear_apply_transposed(&m->axes, dvec3_sub(p, m->origin));
}

static inline affine_map rigid_inverse(const affine_map *m) {
    return (affine_map){linear_transposed(&m->axes), rigid_unapply(m, (dvec3){0, 0, 0})};
}

#endif
