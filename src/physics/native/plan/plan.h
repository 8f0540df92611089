/* Planning a step: its islands (islands.c), which solver each gets and how many sub-steps (effort.c), the systems of
 * the direct solver (systems.c), and the groups that threads take. Nothing about one island is decided by another. */
#ifndef SHOVE_NATIVE_PLAN_PLAN_H
#define SHOVE_NATIVE_PLAN_PLAN_H

#include "physics/native/state.h"

/* Finds the islands, and sorts those that stay awake into groups. False when out of memory. */
bool plan_step(native *self);
/* Call once the plan is final: tells each body what its island needed, and lists the islands that got extra work. */
bool plan_conclude(native *self);

#endif
