/* The arrays that a step fills afresh. They keep their capacity, so that a steady step never allocates. */
#ifndef SHOVE_NATIVE_SCRATCH_H
#define SHOVE_NATIVE_SCRATCH_H

#include "physics/native/state.h"

void scratch_release(native *self);
/* Call before a step. Gives the capacity back once most of a busy world has been quiet for a while. */
void scratch_trim(native *self);

#endif
