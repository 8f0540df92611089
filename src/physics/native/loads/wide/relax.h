#ifndef SHOVE_NATIVE_LOADS_WIDE_RELAX_H
#define SHOVE_NATIVE_LOADS_WIDE_RELAX_H

#include "base/lanes/lanes.h"
#include "physics/native/loads/springs.h"

/* The entry points of `native_kernels`. */
void WIDE(factor_welds)(weld_graph *graph);
void WIDE(relax_welds)(weld_graph *graph, weld_search *search, int steps);

#endif
