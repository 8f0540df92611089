/* This instruction set's entry points. */
#include "collide/general/general.h"
#include "collide/seams/seams.h"
#include "collide/wide/wide.h"
#include "geometry/mesh/tree.h"

static void collide_in_lanes(convex_route route, const convex_pair *pairs, uint32_t count, patch *results) {
    for (uint32_t first = 0; first < count; first += LANES) {
        lane_indices row = indices_in_row(first, count - first);
        wide_convex_pair pair;
        wide_patch result;
        GATHER(pair, pairs, row.at);
        if (route == ROUTE_BOXES)
            WIDE(collide_boxes)(&pair, &result);
        else
            WIDE(collide_capsules)(&pair, &result);
        SCATTER(result, results, row.at);
    }
}

void WIDE(collide_pairs)(convex_route route, const convex_pair *pairs, const shape_part *const *a,
                         const shape_part *const *b, uint32_t count, patch *results) {
    if (route == ROUTE_BOXES || route == ROUTE_CAPSULES) {
        collide_in_lanes(route, pairs, count, results);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        results[i] = (patch){.count = 0};
        if (route == ROUTE_HULL_CAPSULE)
            WIDE(collide_hull_capsule)(a[i]->hull, &pairs[i], &results[i]);
        else if (route == ROUTE_HULLS)
            WIDE(collide_hulls)(a[i], b[i], &pairs[i], &results[i]);
        else
            collide_convex(a[i], b[i], (transform){pairs[i].position, pairs[i].turn}, pairs[i].margin, &results[i]);
    }
}

/* The native back end calls the kernels directly, and mends all seams itself. */
static void collide_whole_solids(convex_route route, const convex_pair *pairs, const shape_part *const *a,
                                 const shape_part *const *b, uint32_t count, patch *results) {
    WIDE(collide_pairs)(route, pairs, a, b, count, results);
    for (uint32_t i = 0; route != ROUTE_BOXES && route != ROUTE_CAPSULES && i < count; i++)
        if (a[i]->solid || b[i]->solid)
            seams_mend_cells(a[i], b[i], (transform){pairs[i].position, pairs[i].turn}, &results[i]);
}

bool WIDE(collide_mesh)(const mesh_pair *pair, contact_points *found) {
    const shape_part *convex = pair->convex;
    aabb core = aabb_transform(aabb_grow(convex->bounds, -convex->radius), pair->pose);
    aabb reach = aabb_grow(aabb_sweep(core, pair->travel), convex->radius + pair->margin);
    pair->triangles->count = 0;
    if (!mesh_find(pair->surface, reach, pair->allocator, pair->triangles))
        return false;
    if (!pair->triangles->count)
        return true;
    return convex->kind == PART_CAPSULE ? WIDE(collide_triangles_capsule)(pair, found)
                                        : WIDE(collide_triangles_hull)(pair, found);
}

const collide_kernels WIDE(collide_table) = {
    .refit_groups = WIDE(refit_groups),
    .find_pairs = WIDE(find_pairs),
    .refit_levels = WIDE(refit_levels),
    .overlap_tree = WIDE(overlap_tree),
    .cast_tree = WIDE(cast_tree),
    .collide_pairs = collide_whole_solids,
    .collide_mesh = WIDE(collide_mesh),
};
