#ifndef SHOVE_NATIVE_OVERLAP_RESOLVE_H
#define SHOVE_NATIVE_OVERLAP_RESOLVE_H

#include "physics/native/state.h"

/* Call after it, with the broad phase settled. Where contacts would not part two bodies, replaces them with one that
 * does. False when out of memory. */
bool overlaps_resolve(native *self);

#endif
