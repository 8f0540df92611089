/* The patches of a pair with a mesh. */
#include "collide/general.h"
#include "physics/native/wide/narrow.h"
#include "physics/native/work.h"

uint32_t WIDE(find_mesh_patches)(native *self, const pair *owner, mesh_pair *input, uint32_t worker, patch *patches) {
    uint32_t route = pair_route(owner);
    workspace *space = &self->workspaces[worker];
    const shape_part *a = self->parts.items[owner->proxy_a].shape;
    input->surface = a->mesh;
    input->convex = self->parts.items[owner->proxy_b].shape;
    input->allocator = self->allocator;
    input->triangles = &space->triangles;
    space->points.count = 0;
    uint64_t work = 0;
    if (route == ROUTE_MESH ? !WIDE(collide_mesh)(input, &space->points)
                            : !collide_mesh_general(a, input->convex, input->pose, input->travel, input->margin,
                                                    self->allocator, &space->points, &work))
        self->out_of_memory = true;
    if (self->accounts)
        work_note_mesh(self, owner, route == ROUTE_MESH ? space->triangles.count : work, worker);
    uint32_t count =
        patch_cluster(space->points.items, space->points.count, input->convex->radius, patches, MESH_MANIFOLDS);
    return route == ROUTE_MESH ? count : patch_untangle(a, input->convex, input->pose, patches, count);
}
