/* A solid: a set of convex cells that do not overlap, with the graph of those that touch. */
#ifndef SHOVE_GEOMETRY_SOLID_CELL_SET_H
#define SHOVE_GEOMETRY_SOLID_CELL_SET_H

#include "geometry/def.h"
#include "geometry/solid/cell.h"

enum { SOLID_MAX_CELLS = SHAPE_MAX_PARTS };

/* The most work that any one operation, load or surface may take: some ten seconds. */
#define SOLID_MAX_WORK UINT64_C(1000000000)

/* One block, which never changes. The cells that collide come first, and are the shape's parts. */
struct cell_set {
    uint32_t cell_count, part_count;
    aabb bounds;
    moments first_mass; /* the first cell's and all the slivers' */
    bool uniform;       /* all cells have the same matter */
    solid_cell **cells;
    aabb *boxes; /* each cell's form's */
    /* Cell c shares face area with those from links[link_starts[c]] up to link_starts[c + 1], in no fixed order. */
    uint32_t *link_starts, *links;
};

/* With room for its cells and links, and none yet. Null when out of memory. */
cell_set *solid_allocate(const shove_allocator *allocator, uint32_t cells, size_t links);
/* Once it has its cells and links: works out the rest. */
void solid_measure(cell_set *made);
void solid_release(const shove_allocator *allocator, cell_set *self);

/* How far a point is from the solid, or a little less near a corner. Negative inside. */
double solid_distance(const cell_set *self, dvec3 point);

typedef struct solid_piece {
    cell_set *solid;
    dvec3 origin;
    double share_of_a; /* in a union: how much of a's volume is in it, from 0 to 1 */
} solid_piece;

typedef ARRAY(solid_piece) solid_piece_array;

/* With the solids that are still in it. */
void solid_pieces_release(const shove_allocator *allocator, solid_piece_array *pieces);

#endif
