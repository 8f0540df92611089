#include "world/store/slab.h"

#include <string.h>

enum { PAGE_BYTES = 16384 };

static size_t grains_for(size_t size) { return (size + SLAB_GRAIN - 1) / SLAB_GRAIN; }

static void prepend(void **list, void *block) {
    memcpy(block, list, sizeof *list);
    *list = block;
}

static void *pop(void **list) {
    void *block = *list;
    memcpy(list, block, sizeof *list);
    return block;
}

void *slab_take(const shove_allocator *allocator, slab *from, size_t size) {
    size_t grains = grains_for(size), bytes = grains * SLAB_GRAIN;
    if (from->free[grains])
        return memset(pop(&from->free[grains]), 0, bytes);
    if (from->unused_size < bytes) {
        char *page = memory_allocate(allocator, PAGE_BYTES, 1);
        if (!page)
            return NULL;
        prepend(&from->pages, page);
        from->unused = page + SLAB_GRAIN;
        from->unused_size = PAGE_BYTES - SLAB_GRAIN;
    }
    void *block = from->unused;
    from->unused += bytes;
    from->unused_size -= bytes;
    return block;
}

void slab_return(slab *to, void *block, size_t size) {
    if (block)
        prepend(&to->free[grains_for(size)], block);
}

void slab_release(const shove_allocator *allocator, slab *all) {
    while (all->pages)
        memory_release(allocator, pop(&all->pages));
    *all = (slab){0};
}
