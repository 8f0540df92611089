/* The patches of a pair with a mesh. */
#include "collide/general/general.h"
#include "collide/pieces/pieces.h"
#include "collide/wide/wide.h"

#include "physics/native/narrow/neighbours.h"
#include "physics/native/narrow/wide/mesh_patches.h"
#include "physics/native/work.h"

/* Seams are judged from the side that a part's middle is on. That says nothing where a mesh hooks round what it
 * touches, so a contact that pulls the mesh from its middle is left as it is. */
static void mend_outer_points(native *self, const pair *owner, const piece_pair *pieces, uint32_t worker) {
    contact_points *points = &self->workspaces[worker].points;
    const shape_part *b = pieces->b->convex;
    vec3 middle_b = transform_point(pieces->b->pose, b->core);
    uint32_t all = points->count, outer = 0;
    for (uint32_t i = 0; i < all; i++) {
        contact_point point = points->items[i];
        if ((pieces->a_is_dynamic && vec3_dot(point.normal, vec3_sub(point.point, pieces->a->core)) < 0) ||
            (pieces->b_is_dynamic && b->mesh && vec3_dot(point.normal, vec3_sub(middle_b, point.point)) < 0))
            continue;
        points->items[i] = points->items[outer];
        points->items[outer++] = point;
    }
    points->count = outer;
    pair_mend_points(self, owner, pieces->b, worker);
    for (uint32_t i = outer; i < all; i++)
        points->items[points->count++] = points->items[i];
}

/* A fine track's next facet shares a patch with the last, which hides that a fast part runs into it. If that is by more
 * than a grazing width, it gets the patch after the `count` others. */
static bool find_facet_ahead(const contact_points *points, vec3 travel, patch *patches, uint32_t count) {
    if (vec3_dot(travel, travel) < FAST_TRAVEL * FAST_TRAVEL)
        return false;
    float deepest = -GRAZE_WIDTH;
    for (uint32_t i = 0; i < count; i++)
        deepest = minf(deepest, patches[i].gap + vec3_dot(patches[i].normal, travel) - GRAZE_WIDTH);
    bool found = false;
    for (const contact_point *it = points->items; it < ARRAY_END(*points); it++)
        if (it->separation + vec3_dot(it->normal, travel) < deepest) {
            deepest = it->separation + vec3_dot(it->normal, travel);
            patches[count] = (patch){it->normal, it->separation, {it->point}, {it->separation}, .count = 1};
            found = true;
        }
    return found;
}

uint32_t WIDE(find_mesh_patches)(native *self, const pair *owner, mesh_pair *input, uint32_t worker, patch *patches) {
    uint32_t route = pair_route(owner);
    workspace *space = &self->workspaces[worker];
    const shape_part *a = self->parts.items[owner->proxy_a].shape, *b = self->parts.items[owner->proxy_b].shape;
    input->surface = a->mesh;
    input->convex = b;
    input->allocator = self->allocator;
    input->triangles = &space->triangles;
    piece_pair pieces = {&WIDE(collide_table), a, route != ROUTE_MESH && part_is_dynamic(self, owner->proxy_a),
                         route != ROUTE_MESH && part_is_dynamic(self, owner->proxy_b), input};
    contact_points *points = &space->points;
    points->count = 0;
    uint64_t work = 0;
    bool done = route == ROUTE_MESH         ? WIDE(collide_mesh)(input, points)
                : has_dynamic_mesh(&pieces) ? collide_pieces(&pieces, points, &work)
                                            : collide_mesh_general(a, b, input->pose, input->travel, input->margin,
                                                                   self->allocator, points, &work);
    if (!done)
        self->out_of_memory = true;
    if (self->accounts)
        work_note_mesh(self, owner, route == ROUTE_MESH ? space->triangles.count : work, worker);
    if (has_dynamic_mesh(&pieces)) {
        mend_outer_points(self, owner, &pieces, worker);
        return pieces_cluster(points->items, points->count, input, patches, MESH_MANIFOLDS);
    }
    pair_mend_points(self, owner, input, worker);
    vec3 center = transform_point(input->pose, b->core); /* an uneven hull settles on the corners round it */
    uint32_t count = patch_cluster_about(points->items, points->count, b->radius, b->kind == PART_HULL ? &center : NULL,
                                         patches, MESH_MANIFOLDS);
    return count + (count && count < MESH_MANIFOLDS && find_facet_ahead(points, input->travel, patches, count));
}
