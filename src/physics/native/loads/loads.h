/* The loads in fused welds, from a graph of the welds and all that acted on the members in the last step (graph.h). */
#ifndef SHOVE_NATIVE_LOADS_LOADS_H
#define SHOVE_NATIVE_LOADS_LOADS_H

#include "physics/native/loads/springs.h"

/* Sets the load and ratio of each spring that is not broken; they must still connect all the nodes. With `settling`,
 * it stops as soon as they are sure to hold. Returns a bound on the worst ratio, or a negative number when out of
 * memory. */
double graph_solve(native *self, weld_search *search, bool settling);

/* Stores the load of this fused weld, and of all that are connected to it. False when out of memory. */
bool weld_find_load(native *self, uint32_t id);

#endif
