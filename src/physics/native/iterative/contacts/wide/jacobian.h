/* The Jacobian of a contact patch.
 *
 * Let n be the normal, t the tangent and u = n x t. With b's velocity v relative to a's at the patch's centre, and the
 * relative spin w, the point at x t + y u opens at
 *
 *     v.n - x w.u + y w.t = (1, x, y) . (v.n, -w.u, w.t).
 *
 * The last vector holds the normal's coordinates. Friction's are (v.t, v.u, w.n). By duality, the impulse p at that
 * point is p (1, x, y) in the normal's coordinates. Gaps follow the same formula with the motion summed so far, which
 * is exact for a rolling body. */
#ifndef SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_JACOBIAN_H
#define SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_JACOBIAN_H

#include "physics/native/iterative/wide/state.h"

typedef struct contact_bodies {
    wide_state a, b;
} contact_bodies;

/* Of b relative to a, at the patch's centre. */
typedef struct relative_motion {
    wvec3 linear, angular;
} relative_motion;

/* `summed` gives the motion so far in place of the velocity. A fixed end adds nothing, and is not read. */
KERNEL relative_motion motion_at_center(const contact_batch *batch, const contact_bodies *on, bool summed) {
    relative_motion motion = {wv_zero(), wv_zero()};
    if (!batch->b.fixed) {
        motion.angular = summed ? on->b.turned : on->b.spin;
        motion.linear = wv_add(summed ? on->b.moved : on->b.velocity, wv_cross(motion.angular, batch->b.arm));
    }
    if (!batch->a.fixed) {
        wvec3 angular = summed ? on->a.turned : on->a.spin;
        motion.angular = wv_sub(motion.angular, angular);
        motion.linear =
            wv_sub(motion.linear, wv_add(summed ? on->a.moved : on->a.velocity, wv_cross(angular, batch->a.arm)));
    }
    return motion;
}

KERNEL wvec3 normal_coordinates(const contact_batch *batch, relative_motion motion) {
    return (wvec3){wv_dot(motion.linear, batch->normal), -wv_dot(motion.angular, batch->across),
                   wv_dot(motion.angular, batch->tangent)};
}

KERNEL wvec3 friction_coordinates(const contact_batch *batch, relative_motion motion) {
    return (wvec3){wv_dot(motion.linear, batch->tangent) + batch->drift_x,
                   wv_dot(motion.linear, batch->across) + batch->drift_y, wv_dot(motion.angular, batch->normal)};
}

/* The slip once the normal's impulses have changed by `sum`. */
KERNEL wvec3 slip_after(const contact_batch *batch, wvec3 slip, wvec3 sum) {
    return wv_add(slip, wm_apply((wmat3){batch->slip_by_push, batch->slip_by_tilt[0], batch->slip_by_tilt[1]}, sum));
}

/* (1, x, y) . coordinates: the speed, or the motion, of one point. */
KERNEL wide at_point(const contact_point_lanes *point, wvec3 coordinates) {
    return coordinates.x + (point->x * coordinates.y + point->y * coordinates.z);
}

/* p (1, x, y): one point's impulse in the normal's coordinates. */
KERNEL wvec3 from_point(const contact_point_lanes *point, wide impulse) {
    return (wvec3){impulse, point->x * impulse, point->y * impulse};
}

/* Applies impulses that are given in the normal's coordinates and in friction's. Without `multipoint`, there are no
 * moments. */
KERNEL void apply_patch_impulse(const contact_batch *batch, contact_bodies *on, wvec3 normal, wvec3 friction,
                                bool multipoint) {
    wvec3 linear =
        wm_apply((wmat3){batch->normal, batch->tangent, batch->across}, (wvec3){normal.x, friction.x, friction.y});
    wvec3 angular = wv_add_scaled(wv_sub_scaled(wv_scale(batch->tangent, normal.z), batch->across, normal.y),
                                  batch->normal, friction.z);
    if (!batch->a.fixed) {
        wvec3 moment = wv_cross(batch->a.arm, linear);
        on->a.velocity = wv_sub(on->a.velocity, wv_mul(batch->a.inverse_mass, linear));
        on->a.spin =
            wv_sub(on->a.spin, ws_apply(batch->a.inverse_inertia, multipoint ? wv_add(moment, angular) : moment));
    }
    if (!batch->b.fixed) {
        wvec3 moment = wv_cross(batch->b.arm, linear);
        on->b.velocity = wv_add(on->b.velocity, wv_mul(batch->b.inverse_mass, linear));
        on->b.spin =
            wv_add(on->b.spin, ws_apply(batch->b.inverse_inertia, multipoint ? wv_add(moment, angular) : moment));
    }
}

/* Sets one point's impulse. With the change e and the normal's response K, the velocity gains K e (1, x, y), and the
 * sum of changes e (1, x, y). */
KERNEL void change_impulse(const contact_batch *batch, int i, wide *impulse, wide wanted, wvec3 *velocity, wvec3 *sum) {
    const contact_point_lanes *point = &batch->points[i];
    wide change = wanted - *impulse;
    *impulse = wanted;
    *velocity =
        wv_add_scaled(*velocity, ws_apply(batch->normal_response, (wvec3){splat(1), point->x, point->y}), change);
    *sum = wv_add(*sum, from_point(point, change));
}

KERNEL void load_bodies(const solver *work, const contact_batch *batch, solver_pass pass, contact_bodies *on) {
    if (!batch->a.fixed)
        load_state(work, &batch->a, pass, &on->a);
    if (!batch->b.fixed)
        load_state(work, &batch->b, pass, &on->b);
}

KERNEL void store_bodies(const solver *work, const contact_batch *batch, const contact_bodies *on) {
    if (!batch->a.fixed)
        store_velocities(work, &batch->a, &on->a);
    if (!batch->b.fixed)
        store_velocities(work, &batch->b, &on->b);
}

#endif
