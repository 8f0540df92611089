/* A mesh as convex pieces, which give it an inside when it moves. They fill what is closed, and lie as thin slabs on
 * what is open. They may overlap. */
#ifndef SHOVE_GEOMETRY_PIECES_H
#define SHOVE_GEOMETRY_PIECES_H

#include "base/math/affine.h"
#include "geometry/part.h"

typedef struct mesh_piece {
    shape_part part; /* a hull, in the mesh's frame */
    /* For each face and then each edge: whether it is part of the mesh's surface, and not of a cut. */
    bool *exposed;
} mesh_piece;

struct mesh_pieces {
    mesh tree;   /* only its nodes, whose leaves are runs of `items` */
    float slack; /* m: pieces that are this near to each other touch */
    uint32_t count;
    mesh_piece items[];
};

/* Each is null when out of memory. */
mesh_pieces *mesh_pieces_make(const shove_allocator *allocator, const shape_part *whole);
mesh_pieces *mesh_pieces_stretch(const shove_allocator *allocator, const mesh_pieces *plain, const linear_map *stretch);
void mesh_pieces_release(const shove_allocator *allocator, mesh_pieces *pieces);

#endif
