/* What a step does with the joints whose bodies are awake. */
#ifndef SHOVE_NATIVE_JOINTS_ACTIVE_H
#define SHOVE_NATIVE_JOINTS_ACTIVE_H

#include "physics/native/state.h"

/* Fills the plan's joint links. False when out of memory. */
bool joints_link(native *self);
/* Call once a step is over. Tells of the wound joints that have turned far, and unsettles the welds that have closed.
 * False when out of memory. */
bool joints_review(native *self);

#endif
