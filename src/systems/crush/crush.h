/* Crushing. Nothing stops a path or scripted object, so when it squeezes a body against something immovable, it is let
 * through that body rather than that body through the wall. */
#ifndef SHOVE_SYSTEMS_CRUSH_CRUSH_H
#define SHOVE_SYSTEMS_CRUSH_CRUSH_H

#include "world/errors.h"

/* After a step: reports new crushes, and ends those that are over. */
shove_status crush_update(shove_world *world);
/* Whether the mover is passing through the victim. */
bool crush_lets_through(const shove_world *world, shove_id mover, shove_id victim);
/* Ends every crush that the object has a part in. */
void crush_forget(shove_world *world, const object *it);
/* The constraint that keeps two bodies from colliding, and does nothing else. */
static inline shove_constraint_def crush_passage(shove_body mover, shove_body victim) {
    return (shove_constraint_def){.a = mover, .b = victim, .frame_a = POSE_IDENTITY, .frame_b = POSE_IDENTITY};
}

#endif
