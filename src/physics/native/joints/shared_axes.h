/* Joints between the same two bodies that nearly share an axis are solved as sharing it exactly. Taken as they were
 * typed, two hinges that are a little out of line would make their bodies one. */
#ifndef SHOVE_NATIVE_JOINTS_SHARED_AXES_H
#define SHOVE_NATIVE_JOINTS_SHARED_AXES_H

#include "physics/native/state.h"

/* Matches all the plan's joint links, and moves the solver's anchors and frames on to the shared axes. It borrows the
 * plan's `system_links`, which are not yet filled. False when out of memory. */
bool shared_axes_find(native *self);

#endif
