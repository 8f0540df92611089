/* How a shape lies in memory. It is private to this folder. */
#ifndef SHOVE_GEOMETRY_SHAPE_BLOCK_H
#define SHOVE_GEOMETRY_SHAPE_BLOCK_H

#include "geometry/leaf.h"

typedef struct placed_leaf {
    const shove_shape *leaf;
    affine_map map;
    uint32_t index; /* among the leaf's parts */
} placed_leaf;

/* One block, with the parts after it and then, unless it is a leaf, their placements. */
struct shove_shape {
    uint32_t references, part_count, depth;
    uint64_t complexity;
    aabb bounds;
    shove_allocator allocator;
    shape_def def;
    void *copies[2]; /* the def's arrays */
    cell_set *solid;
    moments mass;          /* a leaf's, unless it is a solid */
    placed_leaf *leaves;   /* null for a leaf */
    part_storage *storage; /* for each part; null for a compound or a solid, which borrow theirs */
    void *attachment;
    void (*release_attachment)(void *attachment);
    shape_part parts[];
};

static inline placed_leaf leaf_of(const shove_shape *shape, uint32_t part) {
    return shape->leaves ? shape->leaves[part] : (placed_leaf){shape, {LINEAR_IDENTITY, {0, 0, 0}}, part};
}

#endif
