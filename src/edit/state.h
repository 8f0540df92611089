/* What a world keeps for commands. */
#ifndef SHOVE_EDIT_STATE_H
#define SHOVE_EDIT_STATE_H

#include "edit/history/history.h"
#include "systems/gun/gun.h"

DECLARE_SYSTEM(EDIT);

typedef struct construction {
    chronicle undo;
    id_array outcome_ids;
    shove_outcome outcome;
} construction;

static inline construction *construction_of(const shove_world *world) { return SYSTEM_STATE(world, EDIT); }

#endif
