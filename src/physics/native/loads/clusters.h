#ifndef SHOVE_NATIVE_LOADS_CLUSTERS_H
#define SHOVE_NATIVE_LOADS_CLUSTERS_H

#include "physics/native/loads/springs.h"

/* Makes the preconditioner. False when out of memory. */
bool graph_prepare(native *self, weld_search *search);

#endif
