/* Crushing. Nothing stops a path or scripted object, so when it squeezes a body against something immovable, it is let
 * through that body rather than that body through the wall. */
#ifndef SHOVE_SYSTEMS_CRUSH_CRUSH_H
#define SHOVE_SYSTEMS_CRUSH_CRUSH_H

#include "world/errors.h"

DECLARE_SYSTEM(CRUSH);

/* A path or scripted object that is squeezing another. */
typedef struct crush {
    shove_id mover, victim;
    shove_constraint passage; /* lets the mover through, or NO_CONSTRAINT */
    uint64_t seen;            /* the last step in which they were found squeezing */
} crush;

typedef struct crush_state {
    ARRAY(crush) crushes;
    keymap index;
    uint32_t immovable_count; /* bodies that forces do not move, along one axis at least */
} crush_state;

static inline crush_state *crush_of(const shove_world *world) { return SYSTEM_STATE(world, CRUSH); }

/* The constraint that keeps two bodies from colliding, and does nothing else. */
static inline shove_constraint_def crush_passage(shove_body mover, shove_body victim) {
    return (shove_constraint_def){.a = mover, .b = victim, .frame_a = POSE_IDENTITY, .frame_b = POSE_IDENTITY};
}

/* Whether the mover is passing through the victim. */
bool crush_lets_through(const shove_world *world, shove_id mover, shove_id victim);

/* After a step: reports new crushes, and ends those that are over. */
shove_status crush_update(shove_world *world, const shove_backend_report *report);
/* Ends every crush that the object has a part in. */
void crush_forget(shove_world *world, object *it);

#endif
