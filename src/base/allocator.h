/* Blocks of memory from the host's allocator, or from the system's if the host gives none. */
#ifndef SHOVE_BASE_ALLOCATOR_H
#define SHOVE_BASE_ALLOCATOR_H

#include "shove/types.h"

enum { CACHE_LINE = 64 };

typedef struct memory_line {
    _Alignas(CACHE_LINE) unsigned char bytes[CACHE_LINE];
} memory_line;

static inline size_t lines_for(size_t bytes) { return (bytes + CACHE_LINE - 1) / CACHE_LINE; }

/* Zeroed room for `count` items, aligned to a cache line; null when out of memory. */
void *memory_allocate(const shove_allocator *allocator, size_t count, size_t item_size);
/* The same, not zeroed. */
void *memory_allocate_unset(const shove_allocator *allocator, size_t count, size_t item_size);
void memory_release(const shove_allocator *allocator, void *memory);

/* Swaps a block, or null, for a larger one that begins with its first `used` bytes. Null when out of memory, and the
 * block then stays. */
void *memory_enlarge(const shove_allocator *allocator, void *memory, size_t used, size_t size);

#endif
