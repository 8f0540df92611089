/* Single-precision vectors, rotations and boxes, for work near a body. World positions are in dvec.h. */
#ifndef SHOVE_BASE_MATH_VEC_H
#define SHOVE_BASE_MATH_VEC_H

#include <math.h>
#include <stdbool.h>

typedef struct vec3 {
    float x, y, z;
} vec3;

typedef struct quat {
    float x, y, z, w;
} quat;

/* A matrix by its columns: for a rotation, where each axis ends up. */
typedef struct mat3 {
    vec3 x, y, z;
} mat3;

typedef struct transform {
    vec3 position;
    quat rotation;
} transform;

typedef struct aabb {
    vec3 min, max;
} aabb;

#define QUAT_IDENTITY ((quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((transform){{0, 0, 0}, {0, 0, 0, 1}})
#define AABB_EMPTY ((aabb){{3e38f, 3e38f, 3e38f}, {-3e38f, -3e38f, -3e38f}})

static inline float minf(float a, float b) { return a < b ? a : b; }
static inline float maxf(float a, float b) { return a > b ? a : b; }
static inline float clampf(float a, float low, float high) { return minf(maxf(a, low), high); }

static inline vec3 vec3_splat(float a) { return (vec3){a, a, a}; }
static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_mul(vec3 a, vec3 b) { return (vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline vec3 vec3_scale(vec3 a, float s) { return (vec3){a.x * s, a.y * s, a.z * s}; }
static inline vec3 vec3_neg(vec3 a) { return (vec3){-a.x, -a.y, -a.z}; }
static inline vec3 vec3_abs(vec3 a) { return (vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)}; }
static inline vec3 vec3_min(vec3 a, vec3 b) { return (vec3){minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z)}; }
static inline vec3 vec3_max(vec3 a, vec3 b) { return (vec3){maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z)}; }
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float s) { return vec3_add(a, vec3_scale(b, s)); }
static inline bool vec3_equal(vec3 a, vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline float vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec3_length(vec3 a) { return sqrtf(vec3_dot(a, a)); }
static inline float vec3_at(vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The direction of `a`, or `fallback` where it has none. */
static inline vec3 vec3_unit_or(vec3 a, vec3 fallback) {
    float squared = vec3_dot(a, a);
    return squared > 1e-30f ? vec3_scale(a, 1 / sqrtf(squared)) : fallback;
}

/* Some unit vector at right angles to the unit vector `n`. */
static inline vec3 vec3_perpendicular(vec3 n) {
    vec3 across = fabsf(n.x) > 0.6f ? (vec3){n.y, -n.x, 0} : (vec3){0, n.z, -n.y};
    return vec3_unit_or(across, (vec3){1, 0, 0});
}

static inline quat quat_conjugate(quat q) { return (quat){-q.x, -q.y, -q.z, q.w}; }

static inline quat quat_mul(quat a, quat b) {
    return (quat){a.w * b.x + a.x * b.w + (a.y * b.z - a.z * b.y), a.w * b.y + a.y * b.w + (a.z * b.x - a.x * b.z),
                  a.w * b.z + a.z * b.w + (a.x * b.y - a.y * b.x), a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

static inline quat quat_unit(quat q) {
    float s = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (quat){q.x * s, q.y * s, q.z * s, q.w * s};
}

static inline vec3 quat_rotate(quat q, vec3 v) {
    vec3 axis = {q.x, q.y, q.z};
    vec3 t = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, t, q.w), vec3_cross(axis, t));
}

static inline vec3 quat_unrotate(quat q, vec3 v) { return quat_rotate(quat_conjugate(q), v); }

static inline mat3 mat3_from_quat(quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (mat3){{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)},
                  {2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)},
                  {2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
}

static inline vec3 mat3_apply(const mat3 *m, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline vec3 mat3_apply_transposed(const mat3 *m, vec3 v) {
    return (vec3){vec3_dot(m->x, v), vec3_dot(m->y, v), vec3_dot(m->z, v)};
}

static inline vec3 transform_point(transform t, vec3 p) { return vec3_add(t.position, quat_rotate(t.rotation, p)); }
static inline vec3 untransform_point(transform t, vec3 p) { return quat_unrotate(t.rotation, vec3_sub(p, t.position)); }

static inline transform transform_mul(transform outer, transform inner) {
    return (transform){transform_point(outer, inner.position), quat_mul(outer.rotation, inner.rotation)};
}

/* `b` as seen from the frame `a`. */
static inline transform transform_relative(transform a, transform b) {
    return (transform){untransform_point(a, b.position), quat_mul(quat_conjugate(a.rotation), b.rotation)};
}

static inline aabb aabb_union(aabb a, aabb b) { return (aabb){vec3_min(a.min, b.min), vec3_max(a.max, b.max)}; }
static inline aabb aabb_around(vec3 center, vec3 half) {
    return (aabb){vec3_sub(center, half), vec3_add(center, half)};
}
static inline vec3 aabb_center(aabb a) { return vec3_scale(vec3_add(a.min, a.max), 0.5f); }
static inline vec3 aabb_half(aabb a) { return vec3_scale(vec3_sub(a.max, a.min), 0.5f); }

/* How far it reaches from the origin along each axis. */
static inline vec3 aabb_reach(aabb a) { return vec3_max(vec3_abs(a.min), vec3_abs(a.max)); }

static inline aabb aabb_grow(aabb a, float margin) {
    return (aabb){vec3_sub(a.min, vec3_splat(margin)), vec3_add(a.max, vec3_splat(margin))};
}

/* All that the box covers as it moves by `travel`. */
static inline aabb aabb_sweep(aabb a, vec3 travel) {
    return aabb_union(a, (aabb){vec3_add(a.min, travel), vec3_add(a.max, travel)});
}

static inline bool aabb_overlaps(aabb a, aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

static inline bool aabb_contains(aabb outer, aabb inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

static inline aabb aabb_transform(aabb a, transform t) {
    mat3 m = mat3_from_quat(t.rotation);
    mat3 spread = {vec3_abs(m.x), vec3_abs(m.y), vec3_abs(m.z)};
    return aabb_around(vec3_add(t.position, mat3_apply(&m, aabb_center(a))), mat3_apply(&spread, aabb_half(a)));
}

#endif
