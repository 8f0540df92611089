/* The interface's calls on joints, and their part in a step. */
#ifndef SHOVE_ODE_JOINTS_JOINTS_H
#define SHOVE_ODE_JOINTS_JOINTS_H

#include "physics/ode/state.h"

shove_status ode_add_constraint(void *backend, const shove_constraint_def *def, shove_constraint *id);
void ode_redefine_constraint(void *backend, shove_constraint id, const shove_constraint_def *def);
void ode_remove_constraint(void *backend, shove_constraint id);
void ode_constraint_load(const void *backend, shove_constraint id, shove_vec3 *force, shove_vec3 *torque);

/* Lists the joints that act in this step, and returns the most feedback records that they need. */
size_t ode_list_joints(ode_backend *self);
void ode_join_joints(ode_backend *self);
/* Takes the loads, and breaks what bore too much. */
void ode_read_joints(ode_backend *self);

#endif
