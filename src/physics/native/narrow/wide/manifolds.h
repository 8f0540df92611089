#ifndef SHOVE_NATIVE_NARROW_WIDE_MANIFOLDS_H
#define SHOVE_NATIVE_NARROW_WIDE_MANIFOLDS_H

#include "physics/native/narrow/wide/batch.h"

/* Writes manifold `place` of each pair in the `kept` lanes, and hands on the forces of the one that it replaces. */
void WIDE(keep_manifolds)(native *self, const pair_batch *batch, const world_patch *found, int place, mask kept);

#endif
