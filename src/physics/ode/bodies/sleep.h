/* Waking and sleeping. ODE's own sleep is not used: it visits every sleeper in every step, and wakes one only after
 * its contacts were due. */
#ifndef SHOVE_ODE_BODIES_SLEEP_H
#define SHOVE_ODE_BODIES_SLEEP_H

#include "physics/ode/state.h"

/* Wakes the body if it sleeps, and all that it then rests on or is jointed to. SHOVE_NO_BODY does nothing. */
void ode_wake(void *backend, shove_body id);
/* Wakes the body and all that touches it or is jointed to it, whether or not it can move itself. */
void ode_wake_touching(ode_backend *self, shove_body id);
/* Wakes the sleepers whose boxes overlap this body's. */
void ode_wake_nearby(ode_backend *self, shove_body id);
/* Takes the body out of the simulation, and leaves its state as it is. */
void ode_deactivate(ode_backend *self, ode_body *body);

/* Notes that a contact or a joint acts between two bodies in this step. Either may be null, for the world. */
void ode_join_islands(ode_backend *self, ode_body *a, ode_body *b);
/* Counts the step's islands, and puts to sleep those that have kept still. */
void ode_update_sleep(ode_backend *self);

#endif
