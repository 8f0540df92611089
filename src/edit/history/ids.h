/* What an undo brings back has a new id. This keeps track of the one that it was born with. */
#ifndef SHOVE_EDIT_HISTORY_IDS_H
#define SHOVE_EDIT_HISTORY_IDS_H

#include "world/errors.h"

/* The first makes room, so that the second cannot fail for this many things. False when out of memory. */
bool revived_reserve(shove_world *world, size_t count);
void revived_add(shove_world *world, shove_id original, shove_id current);
void revived_forget(shove_world *world, shove_id current);

/* Lets this many keys be added to a map of ids without fail. False when out of memory, and records that. */
bool keymap_make_room(shove_world *world, keymap *map, size_t count);

#endif
