/* A symmetric positive definite matrix of 6 by 6 blocks, in the pattern of its factor. */
#ifndef SHOVE_NATIVE_SPARSE_MATRIX_H
#define SHOVE_NATIVE_SPARSE_MATRIX_H

#include "physics/native/sparse/order.h"
#include "physics/native/sparse/spatial.h"

typedef struct block_matrix {
    uint32_t count;
    const uint32_t *columns, *neighbours;
    block6 *diagonal, *blocks;
    spatial *inverse_pivots; /* before it is factored: 1 for each unknown, or 0 for one that is held at 0 */
    spatial *solution;
} block_matrix;

/* Its arrays are left to be given. */
static inline block_matrix matrix_for(const ordering *from, const pattern *found, uint32_t count) {
    return (block_matrix){count, &from->columns.items[found->first_column],
                          ARRAY_FROM(from->neighbours, found->first_block)};
}

/* The block between two vertices that are joined, by their places. */
static inline uint32_t matrix_block(const block_matrix *it, uint32_t earlier, uint32_t later) {
    uint32_t block = it->columns[earlier];
    while (it->neighbours[block] != later)
        block++;
    return block;
}

#endif
