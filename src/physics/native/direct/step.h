/* A system's step. Alone it is `system_run`. Within a group of the iterative solver it is `system_begin`, an update of
 * velocities and one of positions for each sub-step, a last one of velocities, and `system_finish`. */
#ifndef SHOVE_NATIVE_DIRECT_STEP_H
#define SHOVE_NATIVE_DIRECT_STEP_H

#include "physics/native/direct/system.h"

typedef enum system_use { USE_ALONE, USE_COUPLED, USE_IMPACTS } system_use;

/* The bytes that a system needs, a whole number of cache lines. */
size_t system_size(const native *self, const system_plan *plan);
/* Reads the system into that much memory. */
direct_system *system_begin(native *self, system_plan *plan, void *memory, system_use use);
void system_update_positions(direct_system *system);
/* Bounces, takes out errors, and stores the forces and the bodies' results. Each body's `coupling` is the velocity by
 * which recovery outside the system would move it. */
void system_finish(direct_system *system);

/* These are false when out of memory. */
bool system_run(native *self, system_plan *plan, workspace *space);
/* Sets `wait` to the time until an inner step's next impact. If that is 0 it has been solved, as a step of no
 * length. */
bool system_strike(native *self, system_plan *plan, workspace *space, double *wait);

#endif
