/* The share of a part's spin that moves none of its surface: all of a ball's, and a wheel's about its axle. */
#ifndef SHOVE_NATIVE_WIDE_IDLE_SPIN_H
#define SHOVE_NATIVE_WIDE_IDLE_SPIN_H

#include "geometry/round.h"
#include "physics/native/wide/narrow.h"

/* Whether a stretch that maps three axes to these leaves circles about the first one round, to a part in a million. */
static inline bool keeps_circles(dvec3 axis, dvec3 u, dvec3 v) {
    double skew = fabs(dvec3_dot(axis, u)) + fabs(dvec3_dot(axis, v)) + fabs(dvec3_dot(u, v));
    return skew + fabs(dvec3_dot(u, u) - dvec3_dot(v, v)) < 1e-6 * dvec3_dot(u, u);
}

/* The unit axis about which a part is round, in its own frame, or zero. A stretched ball's may be any of three. */
static inline vec3 axle_of(const shape_part *part) {
    const round_solid *solid = part->round;
    if (!solid || !solid->stretched)
        return (vec3){0, solid || part->kind == PART_CAPSULE ? 1 : 0, 0};
    const dvec3 axes[3] = {solid->stretch.y, solid->stretch.z, solid->stretch.x};
    for (int i = 0; i < (solid->balls && solid->y[0] == solid->y[1] ? 3 : 1); i++)
        if (keeps_circles(axes[i], axes[(i + 1) % 3], axes[(i + 2) % 3]))
            return vec3_from(dvec3_unit_or(axes[i], axes[i]));
    return (vec3){0, 0, 0};
}

/* `turn` and `spin` are the body's. */
KERNEL wvec3 idle_spin(const native *self, uint32_t route, wide proxies, const wide_geometry *part, wquat turn,
                       wvec3 spin) {
    if (!is_general(route) && !any(positive(part->radius)))
        return wv_zero();
    wvec3 axle = {splat(0), only(positive(part->radius), splat(1)), splat(0)};
    for (uint32_t lane = 0; is_general(route) && lane < LANES; lane++) {
        vec3 own = axle_of(lane_shape(self, proxies, lane));
        axle.x[lane] = own.x;
        axle.y[lane] = own.y;
        axle.z[lane] = own.z;
    }
    axle = wq_rotate(turn, wq_rotate(part->turn, axle));
    return wv_choose(positive(part->reach), wv_scale(axle, wv_dot(axle, spin)), spin);
}

#endif
