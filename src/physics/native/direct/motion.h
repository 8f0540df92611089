/* A system's bodies: reading them, moving them between velocity updates, and storing what the step made of them. */
#ifndef SHOVE_NATIVE_DIRECT_MOTION_H
#define SHOVE_NATIVE_DIRECT_MOTION_H

#include "physics/native/direct/system.h"

/* Where a body stands when the plan's step begins, be that an inner one. */
body_pose motion_start_pose(const native *self, const system_plan *plan, uint32_t id);
/* The mean velocity of a body that has moved and turned so far. */
spatial motion_mean_velocity(dvec3 travel, quat turn, double seconds);
void motion_load_bodies(direct_system *system);
/* Sets a constraint's ends, and what follows from them. An end that the system cannot move is added to its bodies. */
void motion_attach(direct_system *system, constraint *it, const link_ends *ends);
/* Sets each body's inertia and external impulse for the system's velocity update. */
void motion_begin_solve(direct_system *system);
/* Takes on the geometric stiffness that the body wants. */
void motion_stiffen(const direct_system *system, system_body *it);
/* J: when the velocity update began, or now. */
double motion_kinetic_energy(const direct_system *system, bool before);
/* J: what the added inertias have done in the velocity update. */
double motion_stiffness_work(const direct_system *system);
/* The speed that a unit impulse along `direction` gives the constraint, if its bodies are free of all others. */
double motion_response(const direct_system *system, const constraint *it, spatial direction);

/* Works out where each body will be after this long. */
void motion_predict(direct_system *system, double seconds);
/* Moves them there. */
void motion_accept(direct_system *system);
/* Writes each body's velocities, and then its pose, to the back end's results. */
void motion_store_velocities(const direct_system *system);
/* Call before recovery's move is accepted: a system that nothing holds keeps its angular momentum as its shape changes.
 * It is not sped up while its `error`, in m, is larger than its bodies, or closing a wide gap would fling it. */
void motion_keep_angular_momentum(const direct_system *system, double error);
void motion_store_poses(const direct_system *system);

#endif
