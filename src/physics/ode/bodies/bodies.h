/* The interface's calls on bodies. */
#ifndef SHOVE_ODE_BODIES_BODIES_H
#define SHOVE_ODE_BODIES_BODIES_H

#include "physics/ode/state.h"

shove_status ode_add_body(void *backend, const shove_body_def *def, const shove_body_state *state, shove_body *id);
shove_status ode_redefine_body(void *backend, shove_body id, const shove_body_def *def);
void ode_remove_body(void *backend, shove_body id);
void ode_get_state(const void *backend, shove_body id, shove_body_state *state);
shove_pose ode_previous_pose(const void *backend, shove_body id);
void ode_set_pose(void *backend, shove_body id, const shove_pose *pose);
void ode_set_velocity(void *backend, shove_body id, shove_vec3 velocity, shove_vec3 angular_velocity);
void ode_add_force(void *backend, shove_body id, shove_vec3 force, shove_vec3 torque);
void ode_add_impulse(void *backend, shove_body id, shove_vec3 impulse, shove_vec3 angular_impulse);
bool ode_is_asleep(const void *backend, shove_body id);
void ode_set_stopped(void *backend, shove_body id, bool stopped);
shove_status ode_refilter(void *backend, shove_body id);

#endif
