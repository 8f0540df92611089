/* Gathers an assembly's welds, and all that acted on its members in the last step. */
#ifndef SHOVE_NATIVE_LOADS_GRAPH_H
#define SHOVE_NATIVE_LOADS_GRAPH_H

#include "physics/native/state.h"

/* Fills the scratch's graph with all that fused welds connect to this member. With `breaking`, hard impacts are noted,
 * and a driven body that presses on a grounded member does so with a force that nothing bears. False when out of
 * memory. */
bool graph_gather(native *self, uint32_t start, bool breaking);
/* Replaces the loads with this one alone, on the member at this end of a joint and at its anchor there. */
void graph_load_anchor(native *self, uint32_t at, spatial load);
/* Keeps the displacements, from which the next search will start. */
void graph_keep_displacements(native *self);

#endif
