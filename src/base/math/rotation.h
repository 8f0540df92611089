/* Other ways to say a rotation. */
#ifndef SHOVE_BASE_MATH_ROTATION_H
#define SHOVE_BASE_MATH_ROTATION_H

#include "base/math/dvec.h"
#include "base/math/trig.h"

/* A turn as its axis times its angle, the shorter way round, and back. */
dvec3 turn_vector(dquat turn);
dquat turn_from_vector(dvec3 vector);

/* The turn, in world axes, that takes one rotation to the other. */
static inline dvec3 turn_between(dquat from, dquat to) { return turn_vector(dquat_mul(to, dquat_conjugate(from))); }

/* The rotation whose X, Y and Z are these unit vectors at right angles. */
dquat rotation_from_axes(dvec3 x, dvec3 y, dvec3 z);

/* An angle from 0 to pi over its sine. A small one, as a locked joint has, takes the series of asin(s) / s. */
static inline double angle_per_sine(double sine, double cosine) {
    double squared = sine * sine;
    if (cosine > 0 && sine < 0.02)
        return 1 + squared * (1.0 / 6 + squared * (3.0 / 40));
    return trig_atan2(sine, cosine) / (sine > 1e-12 ? sine : 1e-12);
}

/* Any rotation is a twist about X and then a swing, which takes X to its tip by the shortest arc. */
typedef struct swing_turn {
    dvec3 axis;             /* of unit length, and square to X */
    double angle, per_sine; /* rad, from 0 to pi; and that over its sine */
} swing_turn;

static inline swing_turn swing_to(dvec3 tip) {
    double sine = sqrt(tip.y * tip.y + tip.z * tip.z), ratio = angle_per_sine(sine, tip.x);
    dvec3 axis = sine > 1e-12 ? (dvec3){0, -tip.z / sine, tip.y / sine} : (dvec3){0, 1, 0};
    return (swing_turn){axis, ratio * (sine > 1e-12 ? sine : 1e-12), ratio};
}

/* rad, from -pi to pi. */
static inline double twist_angle(dquat turn) { return 2 * trig_atan2(turn.w < 0 ? -turn.x : turn.x, fabs(turn.w)); }

#endif
