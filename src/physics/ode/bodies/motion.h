/* Sends a body's state to ODE, and reads it back. */
#ifndef SHOVE_ODE_BODIES_MOTION_H
#define SHOVE_ODE_BODIES_MOTION_H

#include "physics/ode/state.h"

#define MOST_SPEED 1e4 /* m/s */
#define MOST_SPIN 1e3  /* rad/s */

static inline dvec3 at_most(dvec3 v, double most) {
    return squared_length(v) > most * most ? dvec3_scale(v, most / dvec3_length(v)) : v;
}

/* Gives ODE the awake body as it now is, with its geoms in the space. */
void ode_send_body(ode_backend *self, shove_body id);
/* Adds this step's damping, forces and locks. */
void ode_send_forces(ode_backend *self, ode_body *body, dvec3 gravity);
/* Takes ODE's result. The parts stay where they were. */
void ode_read_body(ode_backend *self, ode_body *body);
/* Undoes some of the last step's travel and turn. */
void ode_undo_motion(ode_body *body, dvec3 travel, dvec3 turn);
/* Adds to the velocity. */
void ode_add_velocity(ode_body *body, dvec3 by);

#endif
