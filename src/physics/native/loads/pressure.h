#ifndef SHOVE_NATIVE_LOADS_PRESSURE_H
#define SHOVE_NATIVE_LOADS_PRESSURE_H

#include "physics/native/state.h"

/* Adds the contacts of a body of the solver's to the graph's points, while the members are marked with their nodes.
 * False when out of memory. */
bool pressure_gather(native *self, uint32_t id, bool breaking);
/* Adds the points to the nodes' loads. */
void pressure_apply(weld_graph *graph);
/* Call once a free assembly's loads are in balance: moves the pressure under it to where the loads come down. False
 * when out of memory. */
bool pressure_settle(native *self);

#endif
