/* A system's velocity updates: solving for its velocities, and checking what that did to its energy. */
#ifndef SHOVE_NATIVE_DIRECT_VELOCITIES_H
#define SHOVE_NATIVE_DIRECT_VELOCITIES_H

#include "physics/native/direct/system.h"

/* Solves for the next sub-step's velocities or, after the last, for those that the step ends with. */
void system_update_velocities(direct_system *system);
/* The same, but only as a guess: the bodies' `before` has the velocities that they must be given back. */
void system_try_velocities(direct_system *system);

/* What those are made of. */
void system_solve_for(direct_system *system, solve_kind kind, force_span span);
/* Works out where a sub-step will end. Returns how wrong the curvatures were, over what is tolerated. */
double system_predict(direct_system *system);
/* J: of the last solve's constraints, but for motors and springs. */
double system_passive_work(const direct_system *system);
/* The most of the last solve's impulses, from 0 to 1, that does no more than this work, which is not negative. */
double system_share_for_work(const direct_system *system, double allowed);
/* Adds this share of the solve's impulses to the step's. */
void system_keep_impulses(direct_system *system, double share);
void system_undo_solve(direct_system *system);

#endif
