/* Which impacts bounce. */
#ifndef SHOVE_NATIVE_PLAN_BOUNCE_H
#define SHOVE_NATIVE_PLAN_BOUNCE_H

#include "physics/native/state.h"

/* m/s: the speed under which a contact between two bodies does not bounce, as what presses it would close it again
 * within a few steps. That is their weights and forces along its normal, and the `force` that it has been carrying. */
float least_bounce(const native *self, uint32_t a, uint32_t b, vec3 normal, float force);

#endif
