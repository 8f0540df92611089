/* The blocks in use are a doubly linked list, through their headers. */
#include "base/tracker.h"

void tracker_link(memory_tracker *self, tracked_block *block) {
    block->in_use = true;
    block->previous = NULL;
    block->next = self->first;
    if (self->first)
        self->first->previous = block;
    self->first = block;
}

void tracker_free_if_unused(const memory_tracker *self, tracked_block *block) {
    if (!block->in_use && !block->images)
        memory_release(&self->host, block);
}

static void *allocate(void *context, size_t size, size_t alignment) {
    (void)alignment; /* always a cache line */
    memory_tracker *self = context;
    tracked_block *block = memory_allocate_unset(&self->host, lines_for(size) + 1, CACHE_LINE);
    if (!block)
        return NULL;
    *block = (tracked_block){.lines = lines_for(size)};
    tracker_link(self, block);
    return block + 1;
}

static void release(void *context, void *memory) {
    memory_tracker *self = context;
    tracked_block *block = tracked_block_of(memory);
    *(block->previous ? &block->previous->next : &self->first) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    block->in_use = false;
    tracker_free_if_unused(self, block);
}

void tracker_start(memory_tracker *self, const shove_allocator *host) {
    *self = (memory_tracker){.allocator = {.allocate = allocate, .release = release, .context = self}, .host = *host};
}

bool tracker_may_change(const shove_allocator *allocator, const void *memory) {
    return memory && allocator->allocate == allocate && !tracked_block_of(memory)->images;
}

void *tracker_enlarge(memory_tracker *self, void *memory, size_t used, size_t size) {
    tracked_block *block =
        memory_enlarge(&self->host, tracked_block_of(memory), sizeof *block + used, sizeof *block + size);
    if (!block)
        return NULL;
    block->lines = lines_for(size);
    *(block->previous ? &block->previous->next : &self->first) = block;
    if (block->next)
        block->next->previous = block;
    return block + 1;
}
