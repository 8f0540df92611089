#include "edit/history/ids.h"

#include "edit/state.h"

enum { TO_CURRENT = 1, TO_ORIGINAL = 2 };

static shove_id follow(const shove_world *world, shove_id id, uint64_t way) {
    const uint64_t *other = id ? keymap_find(&edit_state_of(world)->revived, (keymap_key){id, way}) : NULL;
    return other ? *other : id;
}

shove_id shove_original_id(const shove_world *world, shove_id id) { return follow(world, id, TO_ORIGINAL); }
shove_id shove_current_id(const shove_world *world, shove_id original) { return follow(world, original, TO_CURRENT); }

/* A map keeps the room of keys that are taken out again. */
bool keymap_make_room(shove_world *world, keymap *map, size_t count) {
    size_t added = 0;
    while (added < count && keymap_add(world->allocator, map, (keymap_key){added + 1, UINT64_MAX}))
        added++;
    for (size_t i = 0; i < added; i++)
        keymap_remove(map, (keymap_key){i + 1, UINT64_MAX});
    if (added < count)
        fail_for_memory(world);
    return added == count;
}

bool revived_reserve(shove_world *world, size_t count) {
    return keymap_make_room(world, &edit_state_of(world)->revived, 2 * count);
}

void revived_add(shove_world *world, shove_id original, shove_id current) {
    keymap *revived = &edit_state_of(world)->revived;
    *keymap_add(world->allocator, revived, (keymap_key){original, TO_CURRENT}) = current;
    *keymap_add(world->allocator, revived, (keymap_key){current, TO_ORIGINAL}) = original;
}

void revived_forget(shove_world *world, shove_id current) {
    keymap *revived = &edit_state_of(world)->revived;
    const uint64_t *found = keymap_find(revived, (keymap_key){current, TO_ORIGINAL});
    if (!found)
        return;
    keymap_remove(revived, (keymap_key){*found, TO_CURRENT});
    keymap_remove(revived, (keymap_key){current, TO_ORIGINAL});
}
