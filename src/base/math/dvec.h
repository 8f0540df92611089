/* Double-precision arithmetic on the API's vectors, rotations and poses. */
#ifndef SHOVE_BASE_MATH_DVEC_H
#define SHOVE_BASE_MATH_DVEC_H

#include "base/math/vec.h"
#include "shove/types.h"

typedef shove_vec3 dvec3;
typedef shove_quat dquat;

static inline vec3 vec3_from(dvec3 a) { return (vec3){(float)a.x, (float)a.y, (float)a.z}; }
static inline dvec3 dvec3_from(vec3 a) { return (dvec3){a.x, a.y, a.z}; }
static inline quat quat_from(dquat q) { return (quat){(float)q.x, (float)q.y, (float)q.z, (float)q.w}; }
static inline dquat dquat_from(quat q) { return (dquat){q.x, q.y, q.z, q.w}; }

static inline dvec3 dvec3_add(dvec3 a, dvec3 b) { return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline dvec3 dvec3_sub(dvec3 a, dvec3 b) { return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline dvec3 dvec3_mul(dvec3 a, dvec3 b) { return (dvec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline dvec3 dvec3_scale(dvec3 a, double s) { return (dvec3){a.x * s, a.y * s, a.z * s}; }
static inline dvec3 dvec3_add_scaled(dvec3 a, dvec3 b, double s) { return dvec3_add(a, dvec3_scale(b, s)); }
static inline double dvec3_dot(dvec3 a, dvec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double dvec3_length(dvec3 a) { return sqrt(dvec3_dot(a, a)); }
static inline bool is_zero(dvec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

/* The lowest three bits of `locked` stand for X, Y and Z. */
static inline dvec3 without_locked(dvec3 v, uint32_t locked) {
    return (dvec3){locked & 1 ? 0 : v.x, locked & 2 ? 0 : v.y, locked & 4 ? 0 : v.z};
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b) {
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The direction of `a`, or `fallback` where it has none. */
static inline dvec3 dvec3_unit_or(dvec3 a, dvec3 fallback) {
    double squared = dvec3_dot(a, a);
    return squared > 1e-200 ? dvec3_scale(a, 1 / sqrt(squared)) : fallback;
}

static inline dquat dquat_conjugate(dquat q) { return (dquat){-q.x, -q.y, -q.z, q.w}; }

static inline dquat dquat_mul(dquat a, dquat b) {
    return (dquat){a.w * b.x + a.x * b.w + (a.y * b.z - a.z * b.y), a.w * b.y + a.y * b.w + (a.z * b.x - a.x * b.z),
                   a.w * b.z + a.z * b.w + (a.x * b.y - a.y * b.x), a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

static inline dquat dquat_unit(dquat q) {
    double s = 1 / sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (dquat){q.x * s, q.y * s, q.z * s, q.w * s};
}

static inline dvec3 dquat_rotate(dquat q, dvec3 v) {
    dvec3 axis = {q.x, q.y, q.z};
    dvec3 t = dvec3_scale(dvec3_cross(axis, v), 2);
    return dvec3_add(dvec3_add_scaled(v, t, q.w), dvec3_cross(axis, t));
}

static inline dvec3 dquat_unrotate(dquat q, dvec3 v) { return dquat_rotate(dquat_conjugate(q), v); }

static inline dvec3 pose_point(shove_pose pose, dvec3 p) {
    return dvec3_add(pose.position, dquat_rotate(pose.rotation, p));
}

static inline shove_pose pose_mul(shove_pose outer, shove_pose inner) {
    return (shove_pose){pose_point(outer, inner.position), dquat_mul(outer.rotation, inner.rotation)};
}

/* `b` as seen from the frame `a`. */
static inline shove_pose pose_relative(shove_pose a, shove_pose b) {
    return (shove_pose){dquat_unrotate(a.rotation, dvec3_sub(b.position, a.position)),
                        dquat_mul(dquat_conjugate(a.rotation), b.rotation)};
}

/* A pose in single precision, measured from a nearby `origin`. */
static inline transform transform_from(shove_pose pose, dvec3 origin) {
    return (transform){vec3_from(dvec3_sub(pose.position, origin)), quat_from(pose.rotation)};
}

#endif
