/* Other ways to say a rotation. */
#ifndef SHOVE_BASE_MATH_ROTATION_H
#define SHOVE_BASE_MATH_ROTATION_H

#include "base/math/dvec.h"

/* A turn as its axis times its angle, the shorter way round, and back. */
dvec3 turn_vector(dquat turn);
dquat turn_from_vector(dvec3 vector);

/* The turn, in world axes, that takes one rotation to the other. */
static inline dvec3 turn_between(dquat from, dquat to) { return turn_vector(dquat_mul(to, dquat_conjugate(from))); }

/* The rotation whose X, Y and Z are these unit vectors at right angles. */
dquat rotation_from_axes(dvec3 x, dvec3 y, dvec3 z);

#endif
