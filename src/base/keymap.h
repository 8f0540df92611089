/* A hash map from two words to one. A zeroed map is empty. */
#ifndef SHOVE_BASE_KEYMAP_H
#define SHOVE_BASE_KEYMAP_H

#include "base/memory.h"

/* `a` is never 0: that marks an empty slot. */
typedef struct keymap_key {
    uint64_t a, b;
} keymap_key;

typedef struct keymap_slot {
    keymap_key key;
    uint64_t value;
} keymap_slot;

typedef struct keymap {
    keymap_slot *slots;
    uint32_t count, capacity;
} keymap;

/* Both give the value's address, which lasts until the map changes. Adding gives a new key the value 0, and gives null
 * when out of memory. */
uint64_t *keymap_find(const keymap *map, keymap_key key);
uint64_t *keymap_add(const shove_allocator *allocator, keymap *map, keymap_key key);
void keymap_remove(keymap *map, keymap_key key);
void keymap_release(const shove_allocator *allocator, keymap *map);

/* The same key for two non-zero words in either order. */
static inline keymap_key unordered_key(uint64_t a, uint64_t b) {
    return a < b ? (keymap_key){a, b} : (keymap_key){b, a};
}

static inline uint64_t word_from_pointer(const void *pointer) { return (uint64_t)(uintptr_t)pointer; }
static inline void *pointer_from_word(uint64_t word) { return (void *)(uintptr_t)word; }

#endif
