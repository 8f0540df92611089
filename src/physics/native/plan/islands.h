#ifndef SHOVE_NATIVE_PLAN_ISLANDS_H
#define SHOVE_NATIVE_PLAN_ISLANDS_H

#include "physics/native/state.h"

/* Numbers the islands, and measures them. False when out of memory. */
bool islands_find(native *self);
/* Measures them again without what their systems have taken. */
void islands_measure_rest(native *self);
void island_remember(const island *home, island_memory *memory);

#endif
