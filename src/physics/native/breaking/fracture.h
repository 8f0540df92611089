/* Breaking an assembly's welds. */
#ifndef SHOVE_NATIVE_BREAKING_FRACTURE_H
#define SHOVE_NATIVE_BREAKING_FRACTURE_H

#include "physics/native/state.h"

/* Sets the gains of an assembly that has just been made. */
void assembly_find_gains(native *self, assembly *it);
/* Breaks the welds that the step's loads would break first, with those that are within `share` of them. The assembly
 * is then dirty. False when out of memory. */
bool assembly_break(native *self, assembly *it, double share);

#endif
