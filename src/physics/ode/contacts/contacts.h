/* The narrow phase: from pairs of parts to touches and contacts. */
#ifndef SHOVE_ODE_CONTACTS_CONTACTS_H
#define SHOVE_ODE_CONTACTS_CONTACTS_H

#include "physics/ode/state.h"

/* It goes on from `next_pair`, so that it can be taken up again after ODE asserts on a pair. */
void ode_collide_pairs(ode_backend *self);

#endif
