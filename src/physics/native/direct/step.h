/* A system's step. Alone it is `system_run`. Within a group of the iterative solver it is `system_begin`, a kick and a
 * drift for each sub-step, a last kick, and `system_finish`. */
#ifndef SHOVE_NATIVE_DIRECT_STEP_H
#define SHOVE_NATIVE_DIRECT_STEP_H

#include "physics/native/direct/system.h"

/* The room that a system needs, a whole number of cache lines. */
size_t system_size(const native *self, const system_plan *plan);
/* Reads the system into that much room. */
direct_system *system_begin(native *self, system_plan *plan, void *memory, bool coupled);
/* Solves for the next sub-step's velocities or, after the last, for those that the step ends with. */
void system_kick(direct_system *system);
/* The same, but only as a guess: the bodies' `before` has the velocities that they must be given back. */
void system_try_kick(direct_system *system);
void system_drift(direct_system *system);
/* Bounces, takes out errors, and stores the forces and the bodies' results. Each body's `coupling` is the velocity by
 * which recovery outside the system would move it. */
void system_finish(direct_system *system);

void system_run(native *self, system_plan *plan, void *memory);

#endif
