/* Breaking an assembly's welds. */
#ifndef SHOVE_NATIVE_ASSEMBLY_BREAKING_H
#define SHOVE_NATIVE_ASSEMBLY_BREAKING_H

#include "physics/native/native.h"

/* Sets the gains of an assembly that has just been made. */
void assembly_find_gains(native *self, assembly *it);
/* Breaks the welds that the step's loads would break first, with those that are within `share` of them. The assembly
 * is then dirty. False when out of memory. */
bool assembly_break(native *self, assembly *it, double share);
/* Whether a new pair of the two bodies passes through itself: see CRUMBLING_STEPS. */
bool pieces_crumble(const native *self, uint32_t a, uint32_t b);

#endif
