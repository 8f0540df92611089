/* Small helps for what construction keeps. */
#ifndef SHOVE_EDIT_HISTORY_KEEPING_H
#define SHOVE_EDIT_HISTORY_KEEPING_H

#include "world/errors.h"

/* Lets this many keys be added without fail: a map keeps the room of keys that are taken out again. None of the map's
 * own keys may end in UINT64_MAX. False when out of memory, and records that. */
static inline bool keymap_make_room(shove_world *world, keymap *map, size_t count) {
    size_t added = 0;
    while (added < count && keymap_add(world->allocator, map, (keymap_key){added + 1, UINT64_MAX}))
        added++;
    for (size_t i = 0; i < added; i++)
        keymap_remove(map, (keymap_key){i + 1, UINT64_MAX});
    if (added < count)
        fail_for_memory(world);
    return added == count;
}

#endif
