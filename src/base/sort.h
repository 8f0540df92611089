/* Sorting indices. */
#ifndef SHOVE_BASE_SORT_H
#define SHOVE_BASE_SORT_H

#include <stdint.h>
#include <stdlib.h>

static inline int index_order(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* In ascending order. With no indices, the pointer may be null. */
static inline void sort_indices(uint32_t *indices, uint32_t count) {
    if (count > 1)
        qsort(indices, count, sizeof *indices, index_order);
}

#endif
