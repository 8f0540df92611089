#ifndef SHOVE_NATIVE_NARROW_WIDE_SEAMS_H
#define SHOVE_NATIVE_NARROW_WIDE_SEAMS_H

#include "collide/wide/wide.h"
#include "physics/native/narrow/wide/batch.h"

/* Mends the patches of convex pairs that are on a seam, among the `tried` lanes. Returns whether any has changed. */
bool WIDE(mend_seams)(native *self, uint32_t route, const pair_batch *batch, const wide_convex_pair *input, mask tried,
                      wide_patch *local);

#endif
