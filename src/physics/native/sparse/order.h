/* The order in which a graph's vertices are eliminated, and the blocks that its matrix's factor then has. */
#ifndef SHOVE_NATIVE_SPARSE_ORDER_H
#define SHOVE_NATIVE_SPARSE_ORDER_H

#include "base/memory.h"

typedef struct graph_vertex {
    uint32_t place, degree, first_edge;
    uint32_t label; /* the caller's */
    bool ready;
} graph_vertex;

typedef struct graph_edge {
    uint32_t to, next;
} graph_edge;

/* One graph at a time, and the patterns of all that have been ordered. A pattern of n vertices has n + 1 columns, and
 * the blocks of column j are its neighbours from columns[j] up to columns[j + 1], by their places. */
typedef struct ordering {
    const shove_allocator *allocator;
    ARRAY(graph_vertex) vertices;
    ARRAY(graph_edge) edges;
    index_array ready;
    index_array columns, neighbours;
} ordering;

/* Where a pattern starts in those, and the products of blocks that factoring it takes. */
typedef struct pattern {
    uint32_t first_column, first_block, block_count, products;
} pattern;

typedef enum order_result { ORDER_FOUND, ORDER_TOO_DENSE, ORDER_OUT_OF_MEMORY } order_result;

/* Both are false when out of memory. Two vertices may be joined more than once. */
bool ordering_start(ordering *self, const shove_allocator *allocator, uint32_t count);
bool ordering_join(ordering *self, uint32_t a, uint32_t b);
/* Sets the vertices' places, and appends the pattern. It gives up once that would take more than `most_products`. */
order_result ordering_finish(ordering *self, uint64_t most_products, pattern *found);

#endif
