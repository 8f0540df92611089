/* Finds which welds are fused, and what they connect. */
#ifndef SHOVE_NATIVE_ASSEMBLY_COMPONENTS_H
#define SHOVE_NATIVE_ASSEMBLY_COMPONENTS_H

#include "physics/native/state.h"

/* Unsettles all that the unsettled bodies are in an assembly with, or may fuse with. */
void components_gather(native *self);
/* Fills the scratch's components and order, with each component's root first, and moves each body to just where its
 * welds put it. Every unsettled body must be current, and the scratch must have the capacity for them all. */
void components_find(native *self);

#endif
