/* A joint that breaks is a brake for the rest of its step, and passes just its strength. */
#ifndef SHOVE_NATIVE_BREAKING_BRAKES_H
#define SHOVE_NATIVE_BREAKING_BRAKES_H

#include "physics/native/state.h"

/* It would have carried this force and torque, which are `ratio` times too much. False when out of memory. */
bool joint_break(native *self, uint32_t id, dvec3 force, dvec3 torque, double ratio);
/* Call at the end of every step: the brakes let go. */
void brakes_release(native *self);

#endif
