/* Hands a step's contacts to ODE's solver, and reads their impulses back. */
#ifndef SHOVE_ODE_CONTACTS_CONTACT_JOINTS_H
#define SHOVE_ODE_CONTACTS_CONTACT_JOINTS_H

#include "physics/ode/state.h"

/* Needs a feedback record for each contact. */
void ode_join_contacts(ode_backend *self);
void ode_read_contacts(ode_backend *self);

#endif
