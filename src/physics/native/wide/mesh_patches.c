/* The patches of a pair with a mesh. */
#include "collide/general.h"
#include "collide/pieces.h"
#include "physics/native/neighbours.h"
#include "physics/native/wide/narrow.h"
#include "physics/native/work.h"

static bool is_dynamic(const native *self, uint32_t proxy_id) {
    return self->bodies.items[self->parts.items[proxy_id].owner].motion == SHOVE_MOTION_DYNAMIC;
}

uint32_t WIDE(find_mesh_patches)(native *self, const pair *owner, mesh_pair *input, uint32_t worker, patch *patches) {
    uint32_t route = pair_route(owner);
    workspace *space = &self->workspaces[worker];
    const shape_part *a = self->parts.items[owner->proxy_a].shape, *b = self->parts.items[owner->proxy_b].shape;
    input->surface = a->mesh;
    input->convex = b;
    input->allocator = self->allocator;
    input->triangles = &space->triangles;
    piece_pair pieces = {&WIDE(collide_table), a, route != ROUTE_MESH && is_dynamic(self, owner->proxy_a),
                         route != ROUTE_MESH && is_dynamic(self, owner->proxy_b), input};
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
    pair_mend_points(self, owner, input, worker);
    if (has_dynamic_mesh(&pieces))
        return pieces_cluster(points->items, points->count, input, patches, MESH_MANIFOLDS);
    return patch_cluster(points->items, points->count, b->radius, patches, MESH_MANIFOLDS);
}
