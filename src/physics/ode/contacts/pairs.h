/* The broad phase: lists the pairs of parts whose boxes overlap. */
#ifndef SHOVE_ODE_CONTACTS_PAIRS_H
#define SHOVE_ODE_CONTACTS_PAIRS_H

#include "physics/ode/state.h"

/* Lists the pairs with a resting part, and wakes the sleepers that are touched. It goes on from `next_pair`, so that it
 * can be taken up again after ODE asserts on a pair. */
void ode_pair_resting(ode_backend *self);
/* Gives ODE the awake bodies, and lists the pairs among them. */
void ode_pair_awake(ode_backend *self);

#endif
