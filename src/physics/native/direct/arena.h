/* Arrays that share one block of memory. With no `start`, they are only counted. */
#ifndef SHOVE_NATIVE_DIRECT_ARENA_H
#define SHOVE_NATIVE_DIRECT_ARENA_H

#include "base/memory.h"

typedef struct arena {
    char *start;
    size_t used;
} arena;

static inline void *arena_take(arena *from, size_t count, size_t size) {
    void *taken = from->start ? from->start + from->used : NULL;
    from->used += (count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return taken;
}

#define ARENA_TAKE(from, array, count) ((array) = arena_take(from, count, sizeof *(array)))

#endif
