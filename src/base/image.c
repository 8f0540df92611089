/* An image counts as a reference to each of its blocks, so that every address stays valid. */
#include "base/image.h"

#include <string.h>

static void drop_blocks(const memory_tracker *self, memory_image *image) {
    while (image->blocks.count) {
        tracked_block *block = image->blocks.items[--image->blocks.count];
        block->images--;
        tracker_free_if_unused(self, block);
    }
}

static size_t copied_lines(const tracked_block *block) { return block->sealed ? 0 : block->lines; }

bool memory_image_take(memory_tracker *self, memory_image *image) {
    size_t blocks = 0, lines = 0;
    for (const tracked_block *block = self->first; block; block = block->next) {
        blocks++;
        lines += copied_lines(block);
    }
    if (!ARRAY_RESERVE(&self->host, image->blocks, blocks) || !ARRAY_RESERVE(&self->host, image->lines, lines + 1))
        return false;
    drop_blocks(self, image);
    image->lines.count = 0;
    for (tracked_block *block = self->first; block; block = block->next) {
        block->images++;
        image->blocks.items[image->blocks.count++] = block;
        memcpy(image->lines.items + image->lines.count, block + 1, copied_lines(block) * CACHE_LINE);
        image->lines.count += (uint32_t)copied_lines(block);
    }
    return true;
}

void memory_image_restore(memory_tracker *self, const memory_image *image) {
    const memory_line *from = image->lines.items;
    for (uint32_t i = 0; i < image->blocks.count; i++) {
        tracked_block *block = image->blocks.items[i];
        if (!block->in_use)
            tracker_link(self, block);
        block->restored = true;
        memcpy(block + 1, from, copied_lines(block) * CACHE_LINE);
        from += copied_lines(block);
    }
    for (tracked_block *block = self->first, *next = NULL; block; block = next) {
        next = block->next;
        if (block->restored)
            block->restored = false;
        else
            memory_release(&self->allocator, block + 1);
    }
}

void memory_image_release(memory_tracker *self, memory_image *image) {
    drop_blocks(self, image);
    ARRAY_RELEASE(&self->host, image->blocks);
    ARRAY_RELEASE(&self->host, image->lines);
}
