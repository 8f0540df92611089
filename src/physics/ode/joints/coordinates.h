/* A joint's six coordinates and their rules, as ODE's joints for one step. */
#ifndef SHOVE_ODE_JOINTS_COORDINATES_H
#define SHOVE_ODE_JOINTS_COORDINATES_H

#include "physics/ode/state.h"

joint_needs ode_joint_needs(const shove_constraint_def *def);
/* A null body is the world. It completes the run. */
void ode_write_joint(ode_backend *self, const ode_joint *joint, const ode_body *a, const ode_body *b, joint_run *run);

#endif
