/* A host's allocator that counts its calls and its live blocks, and refuses chosen calls. */
#ifndef SHOVE_TESTS_SUPPORT_HEAP_H
#define SHOVE_TESTS_SUPPORT_HEAP_H

#include "base/platform/platform.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { HEAP_FOR_EVER = 1 << 30 };

typedef struct heap {
    atomic_long calls, live;
    long failing_call;  /* counted from 1; 0 for none */
    long more_failures; /* how many of the calls after that one fail too */
} heap;

/* It aborts where the engine asks for what `aligned_alloc` need not give. New memory is full of rubbish. */
static inline void *allocate(void *context, size_t size, size_t alignment) {
    heap *from = context;
    if (size == 0 || size % alignment != 0)
        abort();
    long since = ++from->calls - from->failing_call;
    if (from->failing_call && since >= 0 && since <= from->more_failures)
        return NULL;
    from->live++;
    return memset(platform_allocate(size, alignment), 0xa5, size);
}

static inline void release(void *context, void *memory) {
    if (!memory)
        abort();
    ((heap *)context)->live--;
    platform_free(memory);
}

/* The next `count` calls succeed, and the one after them fails. */
static inline void heap_allow(heap *memory, long count) { memory->failing_call = memory->calls + count + 1; }

static inline bool heap_has_refused(const heap *memory) {
    return memory->failing_call && memory->calls >= memory->failing_call;
}

#endif
