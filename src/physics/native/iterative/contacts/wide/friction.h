/* Coulomb friction at a patch's centre of pressure. The force (fx, fy) and the torque T about the normal share one
 * limit, the ellipsoidal limit surface of Howe and Cutkosky (1996):
 *
 *     fx^2 + fy^2 + (T / l)^2 <= (mu N)^2,
 *
 * for the friction coefficient mu, the sum N of the points' impulses, and the lever l. */
#ifndef SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_FRICTION_H
#define SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_FRICTION_H

#include "physics/native/iterative/wide/state.h"

/* Where the pressure is centred, mu N, and l. */
typedef struct pressure_center {
    wide x, y, limit, lever;
} pressure_center;

/* With the impulses p at the points r, the centre is c = sum(p r) / N, and l = TWIST_LEVER sqrt(sum(p r^2) / N - c^2).
 * In this file `multipoint` is false only if no lane has a second point. The terms that it leaves out are then zero. */
KERNEL pressure_center find_pressure_center(const contact_batch *batch, const wide *impulses, bool multipoint) {
    if (!multipoint)
        return (pressure_center){splat(0), splat(0), batch->friction * impulses[0], splat(0)};
    wide total = splat(0), x = total, y = total, squares = total;
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) {
        wide moment_x = batch->points[i].x * impulses[i], moment_y = batch->points[i].y * impulses[i];
        total += impulses[i];
        x += moment_x;
        y += moment_y;
        squares += moment_x * batch->points[i].x + moment_y * batch->points[i].y;
    }
    wide per_total = inverse_or_zero(total);
    x *= per_total;
    y *= per_total;
    return (pressure_center){x, y, batch->friction * total,
                             TWIST_LEVER * wide_sqrt(positive_part(squares * per_total - x * x - y * y))};
}

/* Moves friction's coordinates from the patch's centre to c = (x, y). The slip s becomes A s = (sx - y sz, sy + x sz,
 * sz), the response K becomes A K A^T, and impulses are multiplied by A^-T. */
KERNEL void move_to_pressure_center(pressure_center at, wsym3 *response, wvec3 *slip, wvec3 *old, wvec3 *from) {
    wsym3 k = *response;
    wide xz = k.off.y - at.y * k.diagonal.z, yz = k.off.x + at.x * k.diagonal.z;
    *response = (wsym3){{k.diagonal.x - at.y * (k.off.y + xz), k.diagonal.y + at.x * (k.off.x + yz), k.diagonal.z},
                        {yz, xz, k.off.z - at.y * k.off.x + at.x * xz}};
    *slip = (wvec3){slip->x - at.y * slip->z, slip->y + at.x * slip->z, slip->z};
    old->z -= at.x * old->y - at.y * old->x;
    from->z -= at.x * from->y - at.y * from->x;
}

/* A contact that sticks takes the inverse of K's upper 2 by 2 block. One that slides takes a single mass for all
 * directions, 1 over a bound on K's greatest eigenvalue (Gershgorin), since only then does the impulse settle opposite
 * to the slip. */
KERNEL friction_masses find_friction_masses(wsym3 k, wide lever) {
    wide step =
        inverse_or_zero(wide_max(k.diagonal.x, k.diagonal.y) + wide_abs(k.off.z) + k.diagonal.z * lever * lever);
    wide xx = k.diagonal.x * step + RESPONSE_REGULARIZATION, yy = k.diagonal.y * step + RESPONSE_REGULARIZATION,
         xy = k.off.z * step;
    wide scale = step * inverse_or_zero(xx * yy - xy * xy);
    return (friction_masses){step, yy * scale, xx * scale, -xy * scale};
}

KERNEL wide planar_square(wvec3 a, bool multipoint) { return multipoint ? wv_dot(a, a) : a.x * a.x + a.y * a.y; }

/* The new friction impulse. From f0, the old impulse decayed towards the warm start, it is f0 - K^-1 s if that is
 * within the limit. Otherwise it is f0 - m s for the sliding mass m, projected on to the limit. */
KERNEL wvec3 find_friction(const contact_batch *batch, pressure_center at, wvec3 slip, float decay, bool multipoint) {
    wsym3 k = batch->friction_response;
    wvec3 old = batch->friction_impulse, from = wv_add_scaled(old, wv_sub(batch->friction_rest, old), splat(decay));
    if (multipoint)
        move_to_pressure_center(at, &k, &slip, &old, &from);
    friction_masses mass = multipoint ? find_friction_masses(k, at.lever) : batch->single;
    wvec3 sliding = {from.x - slip.x * mass.sliding, from.y - slip.y * mass.sliding, splat(0)}, sticking = wv_zero();
    if (multipoint) {
        mask twists = less(splat(LEAST_LEVER), at.lever);
        wide per_lever = only(twists, 1 / wide_max(at.lever, splat(LEAST_LEVER)));
        wide twist = only(twists, from.z - slip.z * batch->twist_mass);
        sliding.z = from.z * per_lever - slip.z * at.lever * mass.sliding;
        sticking.z = twist * per_lever;
        slip.x += k.off.y * (twist - old.z);
        slip.y += k.off.x * (twist - old.z);
    }
    sliding = wv_scale(
        sliding,
        wide_min(at.limit / wide_max(wide_sqrt(planar_square(sliding, multipoint)), splat(TINY_FLOAT)), splat(1)));
    sticking.x = from.x - (mass.xx * slip.x + mass.xy * slip.y);
    sticking.y = from.y - (mass.yy * slip.y + mass.xy * slip.x);
    wvec3 impulse = wv_choose(at_most(planar_square(sticking, multipoint), at.limit * at.limit), sticking, sliding);
    impulse.z = multipoint ? impulse.z * at.lever + at.x * impulse.y - at.y * impulse.x : splat(0);
    return impulse;
}

#endif
