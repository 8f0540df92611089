#ifndef SHOVE_NATIVE_ITERATIVE_WIDE_PASSES_H
#define SHOVE_NATIVE_ITERATIVE_WIDE_PASSES_H

#include "base/lanes/lanes.h"
#include "physics/native/state.h"

/* An entry point of `native_kernels`. */
bool WIDE(solve_group)(native *self, const group *solved, workspace *space, jobs *pool);

#endif
