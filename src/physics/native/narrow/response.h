/* Collision filtering: whether two parts collide, only sense each other, or are ignored. */
#ifndef SHOVE_NATIVE_NARROW_RESPONSE_H
#define SHOVE_NATIVE_NARROW_RESPONSE_H

#include "physics/native/state.h"

/* What two proxies of different bodies do when they meet. Safe on any thread during a step. */
shove_pair_response pair_response(const native *self, uint32_t a, uint32_t b);

/* Whether the obstacle pushes the part back. */
static inline bool obstacle_stops(const native *self, uint32_t obstacle, uint32_t part) {
    shove_pair_response response = pair_response(self, obstacle, part);
    return response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_A_MOVES_B;
}

#endif
