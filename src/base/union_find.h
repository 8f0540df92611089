/* Disjoint sets, as a parent for each index. A root is its own parent. */
#ifndef SHOVE_BASE_UNION_FIND_H
#define SHOVE_BASE_UNION_FIND_H

#include <stdint.h>

/* Halves the path on its way. */
static inline uint32_t find_root(uint32_t *parents, uint32_t index) {
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

#endif
