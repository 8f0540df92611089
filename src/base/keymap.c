/* Open addressing with linear probing, at most three quarters full. */
#include "base/keymap.h"

#include "base/hash.h"

static uint32_t home_of(const keymap *map, keymap_key key) {
    return (uint32_t)(hash_word(hash_word(0, key.a), key.b) >> 16) & (map->capacity - 1);
}

/* The key's slot, or the empty one where it belongs. */
static keymap_slot *probe(const keymap *map, keymap_key key) {
    for (uint32_t at = home_of(map, key);; at = (at + 1) & (map->capacity - 1)) {
        keymap_slot *slot = &map->slots[at];
        if (!slot->key.a || (slot->key.a == key.a && slot->key.b == key.b))
            return slot;
    }
}

static bool grow(const shove_allocator *allocator, keymap *map) {
    if (map->capacity > UINT32_MAX / 2)
        return false;
    keymap grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.slots = memory_allocate(allocator, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key.a)
            *probe(&grown, map->slots[i].key) = map->slots[i];
    memory_release(allocator, map->slots);
    *map = grown;
    return true;
}

uint64_t *keymap_find(const keymap *map, keymap_key key) {
    if (!map->count)
        return NULL;
    keymap_slot *slot = probe(map, key);
    return slot->key.a ? &slot->value : NULL;
}

uint64_t *keymap_add(const shove_allocator *allocator, keymap *map, keymap_key key) {
    uint64_t *known = keymap_find(map, key);
    if (known)
        return known;
    if (map->count >= map->capacity / 4 * 3 && !grow(allocator, map))
        return NULL;
    keymap_slot *slot = probe(map, key);
    *slot = (keymap_slot){key, 0};
    map->count++;
    return &slot->value;
}

/* Moves later keys back over the hole, so that no search stops short at it. */
void keymap_remove(keymap *map, keymap_key key) {
    if (!keymap_find(map, key))
        return;
    uint32_t mask = map->capacity - 1;
    uint32_t hole = (uint32_t)(probe(map, key) - map->slots);
    for (uint32_t at = (hole + 1) & mask; map->slots[at].key.a; at = (at + 1) & mask) {
        uint32_t from_home = (at - home_of(map, map->slots[at].key)) & mask;
        if (from_home >= ((at - hole) & mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole].key.a = 0;
    map->count--;
}

void keymap_release(const shove_allocator *allocator, keymap *map) {
    memory_release(allocator, map->slots);
    *map = (keymap){0};
}
