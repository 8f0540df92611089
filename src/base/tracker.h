/* An allocator that lists all its blocks, so that an image can copy them. It is for one thread at a time. */
#ifndef SHOVE_BASE_TRACKER_H
#define SHOVE_BASE_TRACKER_H

#include "base/allocator.h"

/* What stands just before a block's memory. A block that is released stays where it is until no image has it. */
typedef struct tracked_block {
    _Alignas(CACHE_LINE) struct tracked_block *previous;
    struct tracked_block *next;
    size_t lines;
    size_t images; /* that have it */
    bool in_use;
    bool sealed;   /* it never changes, so images hold no copy of it */
    bool restored; /* a mark, for while an image is restored */
} tracked_block;

typedef struct memory_tracker {
    shove_allocator allocator; /* what its users allocate from */
    shove_allocator host;
    tracked_block *first; /* of those in use */
} memory_tracker;

static inline tracked_block *tracked_block_of(const void *memory) { return (tracked_block *)memory - 1; }

/* The tracker must not move afterwards. */
void tracker_start(memory_tracker *self, const shove_allocator *host);

/* Whether the allocator is a tracker's, and this is a block of it that no image has. */
bool tracker_may_change(const shove_allocator *allocator, const void *memory);
/* As `memory_enlarge`, for such a block. The host may enlarge it without a copy. */
void *tracker_enlarge(memory_tracker *self, void *memory, size_t used, size_t size);

/* Puts a block that was released in use again. */
void tracker_link(memory_tracker *self, tracked_block *block);
/* Gives the block back to the host, unless it is in use or in an image. */
void tracker_free_if_unused(const memory_tracker *self, tracked_block *block);

#endif
