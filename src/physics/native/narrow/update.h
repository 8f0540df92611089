/* The narrow phase of a step, on all threads. */
#ifndef SHOVE_NATIVE_NARROW_UPDATE_H
#define SHOVE_NATIVE_NARROW_UPDATE_H

#include "physics/native/state.h"

/* Brings every active pair's manifolds up to date and lists them as links, waking whatever is touched. */
bool pairs_update(native *self);

#endif
