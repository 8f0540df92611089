#ifndef SHOVE_NATIVE_OVERLAP_SUNKEN_H
#define SHOVE_NATIVE_OVERLAP_SUNKEN_H

#include "physics/native/state.h"

/* Call while the bodies that were changed between steps are still listed as disturbed. */
bool heightfield_was_placed(const native *self);
/* Lists the bodies that have just come to be under a heightfield, or with `all`, any awake ones that are. The
 * broad phase must be settled. False when out of memory. */
bool sunken_find(native *self, bool all);
/* Call once the step is over. */
void sunken_raise(native *self);

#endif
