/* The C library's heap, for arrays and maps that belong to no world. */
#ifndef SHOVE_FORMATS_FILES_HEAP_H
#define SHOVE_FORMATS_FILES_HEAP_H

#include "base/keymap.h"

static const shove_allocator C_HEAP = {0};

/* Sets a key's value in a map on that heap. False when out of memory. */
static inline bool heap_map_put(keymap *map, keymap_key key, uint64_t value) {
    uint64_t *slot = keymap_add(&C_HEAP, map, key);
    if (slot)
        *slot = value;
    return slot != NULL;
}

#endif
