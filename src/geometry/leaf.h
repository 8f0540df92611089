/* Making the one part of a leaf: a shape that is neither compound nor scaled. */
#ifndef SHOVE_GEOMETRY_LEAF_H
#define SHOVE_GEOMETRY_LEAF_H

#include "geometry/def.h"
#include "geometry/moments.h"

/* The memory behind a part. */
typedef struct part_storage {
    void *convex; /* a hull or a round solid */
    mesh *mesh;
} part_storage;

/* Whatever these return, the caller releases the storage. */
shove_status part_make(const shove_allocator *allocator, const shape_def *def, shape_part *part, part_storage *storage,
                       moments *mass, shape_error *error);
/* `plain` is the part that `def` made, and `stretch` is upper triangular. The new part's frame is left as the identity.
 */
shove_status part_stretch(const shove_allocator *allocator, const shape_def *def, const shape_part *plain,
                          const linear_map *stretch, shape_part *part, part_storage *storage, shape_error *error);
/* The same for one of a solid's cells, which may become as thin as it likes. */
shove_status part_stretch_cell(const shove_allocator *allocator, const shape_part *cell, const linear_map *stretch,
                               shape_part *part, part_storage *storage, shape_error *error);
void part_storage_release(const shove_allocator *allocator, part_storage *storage);

/* Splits a map into an upper triangular stretch and then a rotation: its QR decomposition. Entries of the stretch that
 * differ from each other, or from 0 or 1, by rounding alone are made equal, so that a sphere stays a sphere. */
linear_map part_split_map(const linear_map *map, quat *rotation);

#endif
