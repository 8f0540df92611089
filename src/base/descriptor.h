/* What every descriptor's `_init` function does. */
#ifndef SHOVE_BASE_DESCRIPTOR_H
#define SHOVE_BASE_DESCRIPTOR_H

#include <string.h>

/* A caller whose `size` is not ours has another release's header, in which the members lie elsewhere. */
static inline size_t descriptor_init(void *def, size_t size, const void *defaults, size_t our_size) {
    if (def && size == our_size)
        memcpy(def, defaults, size);
    else if (def)
        memset(def, 0, size);
    return our_size;
}

#endif
