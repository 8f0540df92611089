/* Makes pairs of the parts whose boxes overlap. */
#ifndef SHOVE_NATIVE_BROAD_PAIRS_H
#define SHOVE_NATIVE_BROAD_PAIRS_H

#include "physics/native/state.h"

/* `a` is of no earlier kind than `b`. */
uint32_t pair_route_for(const native *self, uint32_t a, uint32_t b);

/* Makes the pairs that the broad phase finds. Parts may be hidden only once in a step, whose narrow phase then ends
 * their pairs. False when out of memory. */
bool pairs_add_new(native *self, bool hiding);
/* Call once the unsettled bodies are regrouped. Their pairs end if they may no longer meet, or are collided afresh. */
void pairs_review(native *self);

#endif
