/* What a world keeps for commands. */
#ifndef SHOVE_EDIT_STATE_H
#define SHOVE_EDIT_STATE_H

#include "systems/gun/group.h"

DECLARE_SYSTEM(EDIT);

typedef ARRAY(struct undo_step) undo_step_array;

typedef struct edit_state {
    ARRAY(struct history) histories;
    undo_step_array spare_steps; /* room for the first step of the next history */
    uint64_t serial;             /* the last that a step was given */
    keymap revived; /* between the original and the present id of each living thing that was brought back */
    id_array outcome_ids;
    shove_outcome outcome;
} edit_state;

static inline edit_state *edit_state_of(const shove_world *world) { return SYSTEM_STATE(world, EDIT); }

#endif
