#ifndef SHOVE_NATIVE_ASSEMBLY_FORCES_H
#define SHOVE_NATIVE_ASSEMBLY_FORCES_H

#include "physics/native/state.h"

/* Call before a step collides anything, and after it regroups. Hands the members' forces and velocities to their
 * composites, and notes them for the welds' loads. */
void assemblies_begin_step(native *self);
/* Call once it has moved the bodies. Adds the members to the list of those. False when out of memory. */
bool assemblies_end_step(native *self);

#endif
