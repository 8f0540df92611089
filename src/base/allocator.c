/* Every block is a whole number of cache lines, and at least one. */
#include "base/allocator.h"

#include "base/platform/platform.h"

#include <string.h>

void *memory_allocate_unset(const shove_allocator *allocator, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t lines = lines_for(count * item_size);
    size_t size = (lines ? lines : 1) * CACHE_LINE;
    if (allocator->allocate)
        return allocator->allocate(allocator->context, size, CACHE_LINE);
    return platform_allocate(size, CACHE_LINE);
}

void *memory_allocate(const shove_allocator *allocator, size_t count, size_t item_size) {
    void *memory = memory_allocate_unset(allocator, count, item_size);
    if (memory)
        memset(memory, 0, count * item_size);
    return memory;
}

void memory_release(const shove_allocator *allocator, void *memory) {
    if (!allocator->allocate)
        platform_free(memory);
    else if (memory)
        allocator->release(allocator->context, memory);
}

void *memory_enlarge(const shove_allocator *allocator, void *memory, size_t used, size_t size) {
    if (!allocator->allocate)
        return platform_enlarge(memory, used, lines_for(size) * CACHE_LINE, CACHE_LINE);
    void *larger = memory_allocate_unset(allocator, size, 1);
    if (larger && memory) {
        memcpy(larger, memory, used);
        memory_release(allocator, memory);
    }
    return larger;
}
