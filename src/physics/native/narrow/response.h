#ifndef SHOVE_NATIVE_NARROW_RESPONSE_H
#define SHOVE_NATIVE_NARROW_RESPONSE_H

#include "physics/native/state.h"

/* What two proxies of different bodies do when they meet. Safe on any thread during a step. */
shove_pair_response pair_response(const native *self, uint32_t a, uint32_t b);

#endif
