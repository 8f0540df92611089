#ifndef SHOVE_NATIVE_DIRECT_WIDE_SOLVE_H
#define SHOVE_NATIVE_DIRECT_WIDE_SOLVE_H

#include "base/lanes/lanes.h"
#include "physics/native/direct/system.h"

/* The entry points of `native_kernels`. */
void WIDE(system_guess)(direct_system *system);
void WIDE(system_solve)(direct_system *system);

#endif
