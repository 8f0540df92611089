/* The collision kernels of one instruction set. */
#ifndef SHOVE_COLLIDE_KERNELS_H
#define SHOVE_COLLIDE_KERNELS_H

#include "base/platform/jobs.h"
#include "collide/broad/tree.h"
#include "collide/patch.h"

/* Which kernel two convex parts take, a being of the later kind. */
typedef enum convex_route {
    ROUTE_CAPSULES,     /* a pair to each lane */
    ROUTE_BOXES,        /* a pair to each lane */
    ROUTE_HULL_CAPSULE, /* one pair at a time, a face or an edge to each lane */
    ROUTE_HULLS,        /* likewise */
    ROUTE_GENERAL,
    CONVEX_ROUTE_COUNT,
} convex_route;

static inline convex_route convex_route_for(part_kind a, part_kind b) {
    if (a == PART_ROUND)
        return ROUTE_GENERAL;
    if (b == PART_CAPSULE)
        return a == PART_CAPSULE ? ROUTE_CAPSULES : ROUTE_HULL_CAPSULE;
    return a == PART_BOX ? ROUTE_BOXES : ROUTE_HULLS;
}

/* Part b's pose in part a's frame, the greatest separation that still gives a point, and both parts' sizes. */
#define CONVEX_PAIR_FIELDS(number, bits, vector, rotation) \
    vector position; \
    rotation turn; \
    number margin; \
    vector half_a; \
    number radius_a; \
    vector half_b; \
    number radius_b;
RECORD(convex_pair, CONVEX_PAIR_FIELDS);

/* A capsule, box or hull near a mesh, in the mesh's frame. */
typedef struct mesh_pair {
    const mesh *surface;
    const shape_part *convex;
    transform pose;
    vec3 travel;  /* of the convex part, over the step */
    float margin; /* the greatest separation that gives a point, besides what the travel closes */
    const shove_allocator *allocator;
    index_array *triangles; /* scratch */
} mesh_pair;

typedef struct collide_kernels {
    job_function *refit_groups, *find_pairs; /* on a broad_phase */
    void (*refit_levels)(tree *self);
    bool (*overlap_tree)(const tree *self, aabb box, proxy_visitor *visit, void *context);
    void (*cast_tree)(const tree *self, box_cast *cast, proxy_visitor *visit, void *context);
    void (*collide_pairs)(convex_route route, const convex_pair *pairs, const shape_part *const *a,
                          const shape_part *const *b, uint32_t count, patch *results);
    /* Appends to `found`. False when out of memory. */
    bool (*collide_mesh)(const mesh_pair *pair, contact_points *found);
} collide_kernels;

/* Null if this build or CPU lacks the instructions. */
const collide_kernels *collide_kernels_for(shove_simd simd);

#endif
