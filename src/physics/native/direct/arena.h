/* Arrays that share one block of memory. With no `start`, they are only counted. */
#ifndef SHOVE_NATIVE_DIRECT_ARENA_H
#define SHOVE_NATIVE_DIRECT_ARENA_H

#include "base/memory.h"

typedef struct room {
    char *start;
    size_t used;
} room;

static inline void *take(room *from, size_t count, size_t size) {
    void *taken = from->start ? from->start + from->used : NULL;
    from->used += (count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return taken;
}

#define TAKE(from, array, count) ((array) = take(from, count, sizeof *(array)))

#endif
