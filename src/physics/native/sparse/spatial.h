/* Six-vectors and 6 by 6 blocks, in double precision. The vector type has one size on every instruction set, and sums
 * across it have one order, so the bits do not depend on the CPU. */
#ifndef SHOVE_NATIVE_SPARSE_SPATIAL_H
#define SHOVE_NATIVE_SPARSE_SPATIAL_H

#include "base/math/affine.h"

#define SPATIAL static inline __attribute__((always_inline, unused))

/* X, Y, Z and a zero. */
typedef double triple __attribute__((vector_size(32), aligned(32)));

/* A velocity and a spin, or an impulse and its moment. */
typedef struct spatial {
    triple linear, angular;
} spatial;

/* By rows. */
typedef struct block6 {
    spatial rows[6];
} block6;

#define SPATIAL_ZERO ((spatial){{0, 0, 0, 0}, {0, 0, 0, 0}})

#define TRIPLE(v) ((triple){(v).x, (v).y, (v).z, 0})
#define DVEC3(t) ((dvec3){(t)[0], (t)[1], (t)[2]})
#define TRIPLE_TURNED(t) __builtin_shufflevector(t, t, 1, 2, 0, 3)
/* a x b = (a * b.yzx - a.yzx * b).yzx */
#define TRIPLE_CROSS(a, b) TRIPLE_TURNED((a)*TRIPLE_TURNED(b) - TRIPLE_TURNED(a) * (b))

SPATIAL spatial spatial_of(dvec3 linear, dvec3 angular) { return (spatial){TRIPLE(linear), TRIPLE(angular)}; }
SPATIAL spatial spatial_add(spatial a, spatial b) { return (spatial){a.linear + b.linear, a.angular + b.angular}; }
SPATIAL spatial spatial_sub(spatial a, spatial b) { return (spatial){a.linear - b.linear, a.angular - b.angular}; }
SPATIAL spatial spatial_mul(spatial a, spatial b) { return (spatial){a.linear * b.linear, a.angular * b.angular}; }
SPATIAL spatial spatial_scale(spatial a, double s) { return (spatial){a.linear * s, a.angular * s}; }
SPATIAL spatial spatial_add_scaled(spatial a, spatial b, double s) { return spatial_add(a, spatial_scale(b, s)); }
SPATIAL spatial spatial_sub_scaled(spatial a, spatial b, double s) { return spatial_sub(a, spatial_scale(b, s)); }
SPATIAL double spatial_at(const spatial *a, int i) { return i < 3 ? a->linear[i] : a->angular[i - 3]; }

SPATIAL void spatial_set(spatial *a, int i, double value) {
    if (i < 3)
        a->linear[i] = value;
    else
        a->angular[i - 3] = value;
}

SPATIAL double spatial_dot(spatial a, spatial b) {
    triple sums = a.linear * b.linear + a.angular * b.angular;
    return (sums[0] + sums[2]) + sums[1];
}

/* A body's velocity, as that of the point at `arm` from its centre. */
SPATIAL spatial velocity_at_arm(spatial velocity, const triple *arm) {
    return (spatial){velocity.linear + TRIPLE_CROSS(velocity.angular, *arm), velocity.angular};
}

/* An impulse at `arm` from a body's centre, as one at the centre. */
SPATIAL spatial impulse_from_arm(spatial impulse, const triple *arm) {
    return (spatial){impulse.linear, impulse.angular + TRIPLE_CROSS(*arm, impulse.linear)};
}

#endif
