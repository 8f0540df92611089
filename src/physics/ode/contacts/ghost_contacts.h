/* Ghost contacts. A contact stands for a whole plane, so at the side of a flush tile it would stop a part that really
 * skims over the top. */
#ifndef SHOVE_ODE_CONTACTS_GHOST_CONTACTS_H
#define SHOVE_ODE_CONTACTS_GHOST_CONTACTS_H

#include "physics/ode/state.h"

/* Takes out the contacts that would stop a travel which does not hit them, and returns how many are left. Their normals
 * point from a to b. */
uint32_t ode_drop_ghost_contacts(ode_backend *self, const ode_part *a, const ode_part *b, ode_contact *points,
                                 uint32_t count);

#endif
