/* Putting a solid together from the cells of an earlier one and new polytopes. */
#ifndef SHOVE_GEOMETRY_SOLID_BUILDER_H
#define SHOVE_GEOMETRY_SOLID_BUILDER_H

#include "geometry/solid/cell_set.h"

/* Two nodes share face area, in a plane that faces out of the first. */
typedef struct cell_link {
    uint32_t a, b;
    plane between;
} cell_link;

#define NODE_GONE UINT32_MAX

/* Nodes are the old cells, and after them the fresh polytopes. */
typedef struct solid_builder {
    csg_context *csg;
    const cell_set *old;
    polytope_list fresh;
    index_array merged_into; /* each node's own number, or the node that it was merged into, or NODE_GONE */
    ARRAY(cell_link) links;  /* those that have a fresh node; the old solid has the others */
} solid_builder;

/* `old` may be null. */
solid_builder builder_start(csg_context *csg, const cell_set *old);
/* Numbers the fresh polytopes that have been appended, dividing those with too many faces for a cell. */
void builder_add_nodes(solid_builder *self);

static inline polytope *node_form(const solid_builder *self, uint32_t node) {
    return node < self->old->cell_count ? self->old->cells[node]->form
                                        : self->fresh.items[node - self->old->cell_count];
}

/* What the node is now part of, or NODE_GONE. */
static inline uint32_t node_now(const solid_builder *self, uint32_t node) {
    while (node != NODE_GONE && self->merged_into.items[node] != node)
        node = self->merged_into.items[node];
    return node;
}

/* Links the fresh nodes to each other and to the listed old ones. */
void builder_link(solid_builder *self, const index_array *near);
/* Merges linked nodes whose union is convex, for as long as there are any. */
void builder_merge(solid_builder *self);
/* Appends the finished solids to `pieces`, which then owns them whatever happens. */
void builder_finish(solid_builder *from, bool separate, bool recentre, solid_piece_array *pieces);

#endif
