/* What turns too fast for one step. Both solvers keep a contact's normal and arms through a step, and the iterative one
 * keeps each body's inertia too. An island in which that would show takes inner steps (direct/inner.c). */
#ifndef SHOVE_NATIVE_PLAN_TURNING_H
#define SHOVE_NATIVE_PLAN_TURNING_H

#include "physics/native/state.h"

/* Whether each part is one of many, or has many itself, so that they may mesh as teeth or hook as links do. */
bool parts_are_toothed(const native *self, uint32_t a, uint32_t b);

/* How many inner steps the turning of its parts asks for, or 0. */
uint32_t pair_inner_steps(const native *self, const pair *near);
/* rad: how far a track that the body runs into bends its path, or 0 if that is too little or is no glancing touch. The
 * normal is the track's. */
float path_bend(const native *self, uint32_t id, vec3 normal);
/* rad: how far its path did bend in the last step, if it did so evenly. */
float last_path_bend(const native *self, uint32_t id);
/* rad: how far the body turns in a step, if that changes its inertia in world axes; else 0. */
float tumbling_turn(const native *self, uint32_t id);
/* Whether the manifold between the bodies a and b holds them together, as one between a chain's links does. */
bool contact_hooks(const native *self, uint32_t a, uint32_t b, uint32_t item);
/* Whether toothed parts are hooked, or are mounted as gears are. Those that only lie in a heap are neither. */
bool pair_engages(const native *self, const pair *near);
/* Rounded up, and within the cap. */
uint32_t whole_steps(float steps);

#endif
