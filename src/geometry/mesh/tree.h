/* A mesh's bounding volume hierarchy, with four children to a node, and two ways to walk it without allocating. */
#ifndef SHOVE_GEOMETRY_MESH_TREE_H
#define SHOVE_GEOMETRY_MESH_TREE_H

#include "base/math/quad.h"
#include "geometry/part.h"

/* Below MESH_FREE_DEPTH the builder splits by count alone, so 2^24 triangles need at most 12 more levels. */
enum { MESH_LEAF_SIZE = 4, MESH_FREE_DEPTH = 24, MESH_STACK_SIZE = 3 * (MESH_FREE_DEPTH + 13) + 4 };

/* A child is a node's index times 8, or a first triangle times 8 plus a count. An unused one has empty bounds. */
struct mesh_node {
    quad bounds[2][3]; /* least and greatest, along each axis */
    uint32_t children[4];
};

typedef struct triangle_range {
    uint32_t first, end;
} triangle_range;

static inline bool mesh_child_is_leaf(uint32_t child) { return (child & 7) != 0; }
static inline triangle_range mesh_leaf_range(uint32_t child) {
    return (triangle_range){child >> 3, (child >> 3) + (child & 7)};
}

static inline aabb mesh_triangle_bounds(const mesh_triangle *t) {
    return (aabb){vec3_min(t->corners[0], vec3_min(t->corners[1], t->corners[2])),
                  vec3_max(t->corners[0], vec3_max(t->corners[1], t->corners[2]))};
}

/* Builds the nodes over `count` boxes, and writes the tree's order of them. False when out of memory. */
bool mesh_tree_build(const shove_allocator *allocator, const aabb *boxes, uint32_t count, uint32_t *order,
                     mesh *result);

/* Appends the triangles whose bounds overlap the box, in ascending order. False when out of memory. */
bool mesh_find(const mesh *source, aabb box, const shove_allocator *allocator, index_array *found);

/* Visits the leaves that overlap a box, in ascending order. */
typedef struct mesh_walk {
    const mesh_node *nodes;
    aabb box;
    uint32_t depth, stack[MESH_STACK_SIZE];
} mesh_walk;

static inline void mesh_walk_start(mesh_walk *walk, const mesh *source, aabb box) {
    walk->nodes = source->nodes;
    walk->box = box;
    walk->depth = 1;
    walk->stack[0] = 0;
}

/* All that lies from `low` to `high` along a normal. */
typedef struct mesh_slab {
    vec3 normal;
    float low, high;
} mesh_slab;

static inline quad mesh_node_extent(const mesh_node *node, vec3 normal, bool farthest) {
    return node->bounds[(normal.x > 0) == farthest][0] * normal.x +
           node->bounds[(normal.y > 0) == farthest][1] * normal.y +
           node->bounds[(normal.z > 0) == farthest][2] * normal.z;
}

/* Also passes over what is outside the slab, unless that is null. It culls far better than the box of a tilted plane.
 */
static inline bool mesh_walk_next_in(mesh_walk *walk, const mesh_slab *slab, triangle_range *leaf) {
    const aabb box = walk->box;
    uint32_t depth = walk->depth;
    while (depth > 0) {
        uint32_t child = walk->stack[--depth];
        if (mesh_child_is_leaf(child)) {
            walk->depth = depth;
            *leaf = mesh_leaf_range(child);
            return true;
        }
        const mesh_node *node = &walk->nodes[child >> 3];
        const quad *low = node->bounds[0], *high = node->bounds[1];
        quad_mask hit = (low[0] <= box.max.x) & (low[1] <= box.max.y) & (low[2] <= box.max.z) & (high[0] >= box.min.x) &
                        (high[1] >= box.min.y) & (high[2] >= box.min.z) & (low[0] <= high[0]);
        if (slab)
            hit &= (mesh_node_extent(node, slab->normal, false) <= slab->high) &
                   (mesh_node_extent(node, slab->normal, true) >= slab->low);
        for (int i = 3; i >= 0; i--) {
            walk->stack[depth] = node->children[i];
            depth += (uint32_t)hit[i] & 1;
        }
    }
    walk->depth = 0;
    return false;
}

static inline bool mesh_walk_next(mesh_walk *walk, triangle_range *leaf) { return mesh_walk_next_in(walk, NULL, leaf); }

static inline bool mesh_triangle_in_slab(const mesh_triangle *t, const mesh_slab *slab) {
    float a = vec3_dot(t->corners[0], slab->normal), b = vec3_dot(t->corners[1], slab->normal);
    float c = vec3_dot(t->corners[2], slab->normal);
    return minf(a, minf(b, c)) <= slab->high && maxf(a, maxf(b, c)) >= slab->low;
}

/* Visits the leaves that a moving box meets, the nearer children of each node first. */
typedef struct mesh_sweep {
    const mesh_node *nodes;
    const mesh_triangle *triangles;
    quad leading[3], trailing[3], per_step[3];
    int backwards[3];
    uint32_t depth, stack[MESH_STACK_SIZE];
    float entries[MESH_STACK_SIZE];
} mesh_sweep;

static inline void mesh_sweep_start(mesh_sweep *sweep, const mesh *source, aabb box, vec3 direction) {
    sweep->nodes = source->nodes;
    sweep->triangles = source->triangles;
    for (int axis = 0; axis < 3; axis++) {
        float step = vec3_at(direction, axis);
        bool backwards = step < 0;
        sweep->backwards[axis] = backwards;
        const float sides[2] = {vec3_at(box.max, axis), vec3_at(box.min, axis)};
        sweep->leading[axis] = quad_splat(sides[backwards]);
        sweep->trailing[axis] = quad_splat(sides[!backwards]);
        sweep->per_step[axis] = quad_splat(1 / copysignf(maxf(fabsf(step), 1e-20f), step + 0.0f));
    }
    sweep->depth = 1;
    sweep->stack[0] = 0;
    sweep->entries[0] = 0;
}

/* One bit for each of four boxes that the sweep meets, and where it enters each. */
static inline unsigned mesh_sweep_meets(const mesh_sweep *sweep, const quad bounds[2][3], float reach, quad *entries) {
    quad enter = quad_splat(0), leave = quad_splat(reach);
    for (int axis = 0; axis < 3; axis++) {
        enter = quad_max((bounds[sweep->backwards[axis]][axis] - sweep->leading[axis]) * sweep->per_step[axis], enter);
        leave =
            quad_min((bounds[!sweep->backwards[axis]][axis] - sweep->trailing[axis]) * sweep->per_step[axis], leave);
    }
    *entries = enter * 0.999999f; /* the factor covers rounding */
    return quad_bits(*entries <= leave);
}

/* Stacks two or more children, the nearest on top. Of two as near, the later is on top. */
static inline uint32_t mesh_sweep_stack(mesh_sweep *sweep, const mesh_node *node, unsigned lanes, quad entries,
                                        uint32_t depth) {
    static const uint8_t COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    for (unsigned left = lanes; left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        quad own = quad_splat(entries[lane]);
        unsigned below = quad_bits(entries > own) | (quad_bits(entries == own) & ((1u << lane) - 1));
        uint32_t place = depth + COUNTS[below & lanes], child = node->children[lane];
        sweep->entries[place] = own[0];
        sweep->stack[place] = child;
        __builtin_prefetch(mesh_child_is_leaf(child) ? (const void *)&sweep->triangles[child >> 3]
                                                     : (const void *)&sweep->nodes[child >> 3]);
    }
    return depth + COUNTS[lanes];
}

/* `reach` may shrink from call to call. */
static inline bool mesh_sweep_next(mesh_sweep *sweep, float reach, triangle_range *leaf) {
    for (uint32_t depth = sweep->depth; depth > 0;) {
        uint32_t child = sweep->stack[--depth];
        if (sweep->entries[depth] > reach)
            continue;
        while (!mesh_child_is_leaf(child)) {
            const mesh_node *node = &sweep->nodes[child >> 3];
            quad entries;
            unsigned lanes = mesh_sweep_meets(sweep, node->bounds, reach, &entries);
            if (!lanes)
                break;
            if (lanes & (lanes - 1)) {
                depth = mesh_sweep_stack(sweep, node, lanes, entries, depth);
                child = sweep->stack[--depth];
            } else {
                child = node->children[__builtin_ctz(lanes)];
            }
        }
        if (mesh_child_is_leaf(child)) {
            sweep->depth = depth;
            *leaf = mesh_leaf_range(child);
            return true;
        }
    }
    sweep->depth = 0;
    return false;
}

#endif
