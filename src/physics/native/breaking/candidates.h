/* Which assemblies might break in this step, by bounds that cost only as much as what touches them. */
#ifndef SHOVE_NATIVE_BREAKING_CANDIDATES_H
#define SHOVE_NATIVE_BREAKING_CANDIDATES_H

#include "physics/native/state.h"

/* Finds the loads in those, and breaks what `trials_judge` says. False when out of memory. */
bool candidates_break(native *self, double share);

#endif
