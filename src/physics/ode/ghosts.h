/* A contact stands for a whole plane. At the side of a flush tile it would stop a part that really skims over the top.
 */
#ifndef SHOVE_ODE_GHOSTS_H
#define SHOVE_ODE_GHOSTS_H

#include "physics/ode/state.h"

/* Takes out the contacts that would stop a travel which does not hit them, and returns how many are left. Their normals
 * point from a to b. */
uint32_t ode_drop_ghosts(ode_backend *self, const ode_part *a, const ode_part *b, ode_contact *points, uint32_t count);

#endif
