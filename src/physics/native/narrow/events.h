#ifndef SHOVE_NATIVE_NARROW_EVENTS_H
#define SHOVE_NATIVE_NARROW_EVENTS_H

#include "physics/native/state.h"

/* Appends the step's touches, enters and leaves to the events. False when out of memory. */
bool pairs_report(native *self);

#endif
