/* What a world keeps for guns and for undo. It is made by the first command. */
#ifndef SHOVE_EDIT_STATE_H
#define SHOVE_EDIT_STATE_H

#include "edit/history/history.h"
#include "systems/gun/gun.h"

typedef struct construction {
    armoury guns;
    chronicle undo;
    id_array outcome_ids;
    shove_outcome outcome;
    uint64_t visits; /* see `command_visits` */
} construction;

/* The first gives null while there is none, and the second only when out of memory. */
static inline construction *construction_of(const shove_world *world) {
    return world->extensions[EXTENSION_CONSTRUCTION].state;
}
construction *construction_open(shove_world *world);

#endif
