/* Continuous collision. ODE tests parts only where a step leaves them, so their paths are swept after each step. */
#ifndef SHOVE_ODE_CONTINUOUS_SWEEPS_H
#define SHOVE_ODE_CONTINUOUS_SWEEPS_H

#include "physics/ode/state.h"

/* Clamps the motion of each body whose travel or turn would take it deep into something, with its velocity kept for the
 * next step's contacts, and notes the sensors that it crossed. Call it while all parts are still where the step began.
 */
void ode_sweep(ode_backend *self);

#endif
