#ifndef SHOVE_NATIVE_PLAN_SYSTEMS_H
#define SHOVE_NATIVE_PLAN_SYSTEMS_H

#include "physics/native/state.h"

/* Makes the systems: whole islands, and then the machines within others. False when out of memory. */
bool systems_gather(native *self);

#endif
