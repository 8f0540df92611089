/* The share of a part's spin that moves none of its surface: all of a ball's, and a wheel's about its axle. */
#ifndef SHOVE_NATIVE_NARROW_WIDE_SYMMETRIC_SPIN_H
#define SHOVE_NATIVE_NARROW_WIDE_SYMMETRIC_SPIN_H

#include "geometry/round.h"
#include "physics/native/narrow/wide/batch.h"

/* `turn` and `spin` are the body's. */
KERNEL wvec3 symmetric_spin(const native *self, uint32_t route, wide proxies, const wide_geometry *part, wquat turn,
                            wvec3 spin) {
    if (!is_general(route) && !any(positive(part->radius)))
        return wv_zero();
    wvec3 axle = {splat(0), only(positive(part->radius), splat(1)), splat(0)};
    for (uint32_t lane = 0; is_general(route) && lane < LANES; lane++) {
        vec3 own = part_axle(lane_shape(self, proxies, lane));
        axle.x[lane] = own.x;
        axle.y[lane] = own.y;
        axle.z[lane] = own.z;
    }
    axle = wq_rotate(turn, wq_rotate(part->turn, axle));
    return wv_choose(positive(part->reach), wv_scale(axle, wv_dot(axle, spin)), spin);
}

#endif
