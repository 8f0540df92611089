/* Which of a builder's cells touch, once all merging is done. */
#ifndef SHOVE_GEOMETRY_SOLID_GRAPH_H
#define SHOVE_GEOMETRY_SOLID_GRAPH_H

#include "geometry/solid/builder.h"

/* Its vertices are the nodes that are left, in their order. */
typedef struct cell_graph {
    const solid_builder *from;
    csg_context *csg;
    uint32_t count;
    uint32_t *nodes;   /* each vertex's */
    uint32_t *numbers; /* each node's vertex, or NODE_GONE. Later, each vertex's cell in its piece */
    uint32_t *starts, *ends, *neighbours;
} cell_graph;

/* After a failure it may have no `neighbours`. */
cell_graph cell_graph_make(const solid_builder *from);

/* Gives each vertex the number of its connected piece, from 1, and returns how many there are. `labels` comes zeroed,
 * and `pending` is scratch. */
uint32_t cell_graph_label(const cell_graph *self, uint32_t *labels, uint32_t *pending);

#endif
