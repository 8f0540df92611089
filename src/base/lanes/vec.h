/* Vectors, rotations and symmetric matrices, one for each lane. */
#ifndef SHOVE_BASE_LANES_VEC_H
#define SHOVE_BASE_LANES_VEC_H

#include "base/lanes/lanes.h"
#include "base/math/vec.h"

typedef struct wvec3 {
    wide x, y, z;
} wvec3;

typedef struct wquat {
    wide x, y, z, w;
} wquat;

/* By columns, as mat3. */
typedef struct wmat3 {
    wvec3 x, y, z;
} wmat3;

typedef struct wsym3 {
    wvec3 diagonal;
    wvec3 off; /* yz, xz, xy: each opposite its diagonal entry */
} wsym3;

KERNEL wvec3 wv_splat(vec3 a) { return (wvec3){splat(a.x), splat(a.y), splat(a.z)}; }
KERNEL wvec3 wv_zero(void) { return (wvec3){splat(0), splat(0), splat(0)}; }
KERNEL vec3 wv_lane(const wvec3 *a, uint32_t lane) { return (vec3){a->x[lane], a->y[lane], a->z[lane]}; }
KERNEL wvec3 wv_add(wvec3 a, wvec3 b) { return (wvec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
KERNEL wvec3 wv_sub(wvec3 a, wvec3 b) { return (wvec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
KERNEL wvec3 wv_mul(wvec3 a, wvec3 b) { return (wvec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
KERNEL wvec3 wv_scale(wvec3 a, wide s) { return (wvec3){a.x * s, a.y * s, a.z * s}; }
KERNEL wvec3 wv_times(wvec3 a, float s) { return wv_scale(a, splat(s)); }
KERNEL wvec3 wv_neg(wvec3 a) { return (wvec3){-a.x, -a.y, -a.z}; }
KERNEL wvec3 wv_abs(wvec3 a) { return (wvec3){wide_abs(a.x), wide_abs(a.y), wide_abs(a.z)}; }
KERNEL wvec3 wv_min(wvec3 a, wvec3 b) { return (wvec3){wide_min(a.x, b.x), wide_min(a.y, b.y), wide_min(a.z, b.z)}; }
KERNEL wvec3 wv_max(wvec3 a, wvec3 b) { return (wvec3){wide_max(a.x, b.x), wide_max(a.y, b.y), wide_max(a.z, b.z)}; }
KERNEL wvec3 wv_add_scaled(wvec3 a, wvec3 b, wide s) { return wv_add(a, wv_scale(b, s)); }
KERNEL wvec3 wv_sub_scaled(wvec3 a, wvec3 b, wide s) { return wv_sub(a, wv_scale(b, s)); }
KERNEL wvec3 wv_drop_tiny(wvec3 a) { return (wvec3){drop_tiny(a.x), drop_tiny(a.y), drop_tiny(a.z)}; }
KERNEL wide wv_dot(wvec3 a, wvec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
KERNEL wide wv_length(wvec3 a) { return wide_sqrt(wv_dot(a, a)); }
KERNEL mask wv_at_most(wvec3 a, wvec3 b) { return at_most(a.x, b.x) & at_most(a.y, b.y) & at_most(a.z, b.z); }

KERNEL wvec3 wv_cross(wvec3 a, wvec3 b) {
    return (wvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KERNEL wvec3 wv_choose(mask when, wvec3 yes, wvec3 no) {
    return (wvec3){choose(when, yes.x, no.x), choose(when, yes.y, no.y), choose(when, yes.z, no.z)};
}

KERNEL wvec3 wv_only(mask when, wvec3 a) { return wv_choose(when, a, wv_zero()); }

/* The direction of `a`, or `fallback` where it has none. */
KERNEL wvec3 wv_unit_or(wvec3 a, wvec3 fallback) {
    wide length = wv_length(a);
    return wv_choose(less(splat(1e-12f), length), wv_scale(a, inverse_or_zero(length)), fallback);
}

/* Shortens `a` where it is longer than `limit`. */
KERNEL wvec3 wv_limit(wvec3 a, wide limit) {
    wide length = wv_length(a);
    return wv_scale(a, choose(less(limit, length), limit * inverse_or_zero(length), splat(1)));
}

/* Some unit vector at right angles to the unit vector `n`. */
KERNEL wvec3 wv_perpendicular(wvec3 n) {
    mask along_x = less(splat(0.6f), wide_abs(n.x));
    wvec3 across = wv_choose(along_x, (wvec3){n.y, -n.x, splat(0)}, (wvec3){splat(0), n.z, -n.y});
    return wv_scale(across, inverse_or_zero(wv_length(across)));
}

KERNEL wvec3 wq_axis(wquat q) { return (wvec3){q.x, q.y, q.z}; }
KERNEL wquat wq_identity(void) { return (wquat){splat(0), splat(0), splat(0), splat(1)}; }
KERNEL wquat wq_conjugate(wquat q) { return (wquat){-q.x, -q.y, -q.z, q.w}; }

KERNEL wquat wq_choose(mask when, wquat yes, wquat no) {
    wvec3 axis = wv_choose(when, wq_axis(yes), wq_axis(no));
    return (wquat){axis.x, axis.y, axis.z, choose(when, yes.w, no.w)};
}

KERNEL wquat wq_mul(wquat a, wquat b) {
    wvec3 axis = wv_add(wv_add_scaled(wv_scale(wq_axis(b), a.w), wq_axis(a), b.w), wv_cross(wq_axis(a), wq_axis(b)));
    return (wquat){axis.x, axis.y, axis.z, a.w * b.w - wv_dot(wq_axis(a), wq_axis(b))};
}

KERNEL wquat wq_unit(wquat q) {
    wide s = 1 / wide_sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (wquat){q.x * s, q.y * s, q.z * s, q.w * s};
}

KERNEL wvec3 wq_rotate(wquat q, wvec3 v) {
    wvec3 t = wv_cross(wq_axis(q), wv_add(v, v));
    return wv_add(wv_add_scaled(v, t, q.w), wv_cross(wq_axis(q), t));
}

KERNEL wvec3 wq_unrotate(wquat q, wvec3 v) { return wq_rotate(wq_conjugate(q), v); }

/* tan(x) / x from x squared, by a Pade approximant: within 1e-6 up to x = 0.3, and 1% at x = 1.2, where it stops. */
KERNEL wide tan_ratio(wide squared) {
    squared = wide_min(squared, splat(1.44f));
    return (15 - squared) / (15 - 6 * squared);
}

/* `q` after a further turn about a world axis, given as the axis times the angle. */
KERNEL wquat wq_turn(wquat q, wvec3 turn) {
    wvec3 half = wv_times(turn, 0.5f);
    half = wv_scale(half, tan_ratio(wv_dot(half, half)));
    return wq_unit(wq_mul((wquat){half.x, half.y, half.z, splat(1)}, q));
}

KERNEL wmat3 wm_from_quat(wquat q) {
    wide x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    wide xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    wide wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (wmat3){
        {1 - (yy + zz), xy + wz, xz - wy}, {xy - wz, 1 - (xx + zz), yz + wx}, {xz + wy, yz - wx, 1 - (xx + yy)}};
}

KERNEL wmat3 wm_splat(mat3 m) { return (wmat3){wv_splat(m.x), wv_splat(m.y), wv_splat(m.z)}; }
KERNEL wmat3 wm_abs(wmat3 m) { return (wmat3){wv_abs(m.x), wv_abs(m.y), wv_abs(m.z)}; }
KERNEL wvec3 wm_apply(wmat3 m, wvec3 v) { return wv_add_scaled(wv_add_scaled(wv_scale(m.x, v.x), m.y, v.y), m.z, v.z); }
KERNEL wvec3 wm_apply_transposed(wmat3 m, wvec3 v) { return (wvec3){wv_dot(m.x, v), wv_dot(m.y, v), wv_dot(m.z, v)}; }

KERNEL wmat3 wm_transposed(wmat3 m) {
    return (wmat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

KERNEL wmat3 ws_columns(wsym3 s) {
    return (wmat3){
        {s.diagonal.x, s.off.z, s.off.y}, {s.off.z, s.diagonal.y, s.off.x}, {s.off.y, s.off.x, s.diagonal.z}};
}

KERNEL wvec3 ws_apply(wsym3 s, wvec3 v) { return wm_apply(ws_columns(s), v); }
KERNEL wide ws_trace(wsym3 s) { return s.diagonal.x + s.diagonal.y + s.diagonal.z; }
KERNEL wsym3 ws_add(wsym3 a, wsym3 b) { return (wsym3){wv_add(a.diagonal, b.diagonal), wv_add(a.off, b.off)}; }
KERNEL wsym3 ws_scale(wsym3 s, wide by) { return (wsym3){wv_scale(s.diagonal, by), wv_scale(s.off, by)}; }
KERNEL wsym3 ws_add_identity(wsym3 s, wide by) { return (wsym3){wv_add(s.diagonal, (wvec3){by, by, by}), s.off}; }

/* The matrix whose entry i, j is m.i . s m.j. */
KERNEL wsym3 ws_between(wsym3 s, wmat3 m) {
    wvec3 x = ws_apply(s, m.x), y = ws_apply(s, m.y), z = ws_apply(s, m.z);
    return (wsym3){{wv_dot(m.x, x), wv_dot(m.y, y), wv_dot(m.z, z)}, {wv_dot(m.y, z), wv_dot(m.x, z), wv_dot(m.x, y)}};
}

/* Of a positive definite matrix of any magnitude; zero where it is singular. */
KERNEL wsym3 ws_inverse(wsym3 s) {
    wide scale = inverse_or_zero(ws_trace(s));
    wvec3 d = wv_scale(s.diagonal, scale), o = wv_scale(s.off, scale);
    wsym3 cofactors = {{d.y * d.z - o.x * o.x, d.x * d.z - o.y * o.y, d.x * d.y - o.z * o.z},
                       {o.y * o.z - d.x * o.x, o.x * o.z - d.y * o.y, o.x * o.y - d.z * o.z}};
    wide determinant = d.x * cofactors.diagonal.x + o.z * cofactors.off.z + o.y * cofactors.off.y;
    return ws_scale(cofactors, scale * inverse_or_zero(determinant));
}

#endif
