/* Joints between the same two bodies that nearly share an axis are solved as sharing it exactly. Taken as they were
 * typed, two hinges that are a little out of line would make their bodies one. */
#ifndef SHOVE_NATIVE_SHARED_AXES_H
#define SHOVE_NATIVE_SHARED_AXES_H

#include "physics/native/native.h"

/* In a summary's traits: the other joints between its bodies have been looked for since it was seated; and there are
 * some. The outcome depends only on the joints as they are, so neither is saved. */
enum { JOINT_MATCHED = 1 << (JOINT_WOUND_BIT + 1), JOINT_HAS_FELLOWS = JOINT_MATCHED << 1 };

/* Matches all the plan's joint links, and moves the solver's anchors and frames on to the shared axes. It borrows the
 * plan's `system_links`, which are not yet filled. False when out of memory. */
bool shared_axes_find(native *self);

#endif
