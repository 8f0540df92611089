#ifndef SHOVE_NATIVE_DIRECT_INNER_H
#define SHOVE_NATIVE_DIRECT_INNER_H

#include "physics/native/state.h"

/* Takes the world's step as several, and leaves the results and forces of one. False when out of memory. */
bool system_run_inner(native *self, system_plan *plan, workspace *space);

#endif
