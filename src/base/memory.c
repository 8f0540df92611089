/* Arrays grow by half, and in place where the allocator can do that. */
#include "base/memory.h"

#include "base/tracker.h"

#include <string.h>

bool memory_grow(const shove_allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    if (wanted > UINT32_MAX / 4)
        return false;
    size_t room = wanted + wanted / 2 + 4;
    if (room > SIZE_MAX / 2 / item_size)
        return false;
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    size_t used = *capacity * item_size, size = room * item_size;
    void *grown = tracker_may_change(allocator, old) ? tracker_enlarge(allocator->context, old, used, size)
                                                     : memory_enlarge(allocator, old, used, size);
    if (!grown)
        return false;
    memcpy(items, &grown, sizeof grown);
    *capacity = (uint32_t)room;
    return true;
}

/* An image that has the block already holds a copy of it, so it must go on being copied. */
void memory_seal(const shove_allocator *allocator, const void *memory) {
    if (tracker_may_change(allocator, memory))
        tracked_block_of(memory)->sealed = true;
}
