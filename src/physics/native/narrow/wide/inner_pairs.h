/* Colliding pairs again, for an inner step. */
#ifndef SHOVE_NATIVE_NARROW_WIDE_INNER_PAIRS_H
#define SHOVE_NATIVE_NARROW_WIDE_INNER_PAIRS_H

#include "base/lanes/lanes.h"
#include "physics/native/state.h"

/* An entry point of `native_kernels`. */
void WIDE(update_pairs)(native *self, const uint32_t *pairs, uint32_t count, const body_pose *poses, float seconds,
                        bool all_timed, uint32_t worker);

#endif
