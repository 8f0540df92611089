#ifndef SHOVE_NATIVE_PLAN_EFFORT_H
#define SHOVE_NATIVE_PLAN_EFFORT_H

#include "physics/native/state.h"

/* Sets the island's estimates and its tier, and whether it should be one system. */
void effort_choose(const native *self, island *judged);
/* Once the systems are gathered, for an island that has other constraints: settles the tier for those. */
void effort_choose_for_rest(const native *self, island *judged);

#endif
