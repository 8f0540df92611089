/* The system's matrix H = M + sum of J^T W J, with a 6 by 6 block for each body and for each pair that is joined. */
#ifndef SHOVE_NATIVE_DIRECT_WIDE_MATRIX_H
#define SHOVE_NATIVE_DIRECT_WIDE_MATRIX_H

#include "base/lanes.h"
#include "physics/native/direct/system.h"

/* Builds H from the bodies' inertias and the rows' slopes, and factors it as L D L^T. */
void WIDE(matrix_factor)(direct_system *system);
/* Replaces `solution`, an impulse on each body, with H^-1 times it. */
void WIDE(matrix_solve)(const direct_system *system);

#endif
