/* What the passes over blocks of bodies share. */
#ifndef SHOVE_NATIVE_ITERATIVE_WIDE_BLOCKS_H
#define SHOVE_NATIVE_ITERATIVE_WIDE_BLOCKS_H

#include "physics/native/iterative/wide/state.h"

KERNEL lane_indices block_slots(uint32_t block) { return indices_in_row(FIRST_BODY_SLOT + block * LANES, LANES); }

/* 1 for each of three axes that is free, 0 for each that is locked. */
KERNEL wvec3 freedom(const wide_mass *mass, int first_bit) {
    wide dynamic = only(positive(mass->inverse_mass), splat(1));
    return (wvec3){only(invert(has_bit(mass->locked, first_bit)), dynamic),
                   only(invert(has_bit(mass->locked, first_bit + 1)), dynamic),
                   only(invert(has_bit(mass->locked, first_bit + 2)), dynamic)};
}

KERNEL void load_uses(const solver *work, uint32_t block, wide *tension, wide *held) {
    *tension = *held = splat(0);
    for (uint32_t lane = 0; block < work->layout.own_blocks && lane < LANES; lane++) {
        const slot_use *use = &work->space->uses.items[FIRST_BODY_SLOT + block * LANES + lane];
        (*tension)[lane] = use->tension;
        (*held)[lane] = (float)(use->held < 2 ? use->held : 2);
    }
}

/* Bodies are in spatial order, and so lie all over memory. */
enum { BODIES_AHEAD = 16 };

PREFETCHER prefetch_records(const solver *work, uint32_t index) {
    const index_array *ids = &work->space->bodies;
    for (uint32_t i = index * LANES + BODIES_AHEAD; i < (index + 1) * LANES + BODIES_AHEAD && i < ids->count; i++) {
        __builtin_prefetch(&work->self->poses.items[ids->items[i]]);
        __builtin_prefetch(&work->self->masses.items[ids->items[i]]);
        __builtin_prefetch(&work->self->masses.items[ids->items[i]].locked);
    }
}

#endif
