#ifndef SHOVE_NATIVE_BROAD_ORDER_H
#define SHOVE_NATIVE_BROAD_ORDER_H

#include "physics/native/state.h"

/* Reorders the awake bodies and the active pairs if they need it. False when out of memory. */
bool pairs_keep_order(native *self);

#endif
