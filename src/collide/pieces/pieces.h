/* Contacts for a pair with a dynamic mesh, which collides as its convex pieces. */
#ifndef SHOVE_COLLIDE_PIECES_PIECES_H
#define SHOVE_COLLIDE_PIECES_PIECES_H

#include "collide/kernels.h"

/* The mesh part a and any part b. At least one is a mesh whose body is dynamic, and so has its pieces. */
typedef struct piece_pair {
    const collide_kernels *kernels;
    const shape_part *a;
    bool a_is_dynamic, b_is_dynamic;
    const mesh_pair *b; /* its `convex` is part b, of whatever kind */
} piece_pair;

static inline bool has_dynamic_mesh(const piece_pair *pieces) {
    return pieces->a_is_dynamic || (pieces->b_is_dynamic && pieces->b->convex->mesh);
}

/* Appends the contacts that are closer than the margin, and those that b's travel would close, in a's frame. The work
 * is added to `work`, in units of about 10 ns, and has a ceiling. False when out of memory. */
bool collide_pieces(const piece_pair *pair, contact_points *found, uint64_t *work);

/* Like `patch_cluster`, but where there are too many normals it keeps those that hold b from all sides. */
uint32_t pieces_cluster(contact_point *points, uint32_t count, const mesh_pair *b, patch *patches, uint32_t capacity);

#endif
