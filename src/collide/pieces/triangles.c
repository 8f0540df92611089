/* A piece, or a convex part, against a mesh's triangles. */
#include "collide/general/general.h"
#include "collide/pieces/collider.h"
#include "geometry/mesh/inside.h"

/* A cosine that allows only for rounding. */
static const float same_normal = 0.99999f;

static bool is_triangle_normal(const mesh_pair *near, vec3 normal) {
    for (uint32_t i = 0; i < near->triangles->count; i++)
        if (fabsf(vec3_dot(near->surface->triangles[near->triangles->items[i]].normal, normal)) > same_normal)
            return true;
    return false;
}

/* A push from a triangle's face is real wherever on the piece it lands. */
static void collide_with_triangles(piece_collider *self, convex_member mover) {
    mesh_pair near = *self->pair->b;
    near.surface = self->target.part->mesh;
    near.convex = mover.part;
    near.pose = self->pose;
    near.travel = self->travel;
    contact_points *found = self->found;
    uint32_t kept = found->count;
    if (mover.part->kind == PART_ROUND) {
        self->out_of_memory |= !collide_mesh_general(self->target.part, mover.part, near.pose, near.travel, near.margin,
                                                     near.allocator, found, &self->work);
        return;
    }
    self->out_of_memory |= !self->pair->kernels->collide_mesh(&near, found);
    uint64_t edges = mover.part->hull ? mover.part->hull->edge_count : 0;
    self->work += KERNEL_WORK + near.triangles->count * (TRIANGLE_WORK + edges / 8);
    for (uint32_t i = kept; i < found->count; i++) {
        contact_point point = found->items[i];
        vec3 on_mover = transform_point(self->back, point.point);
        vec3 outward = quat_rotate(self->back.rotation, vec3_neg(point.normal));
        if (!is_triangle_normal(&near, point.normal) &&
            piece_is_cut_at(self->mover.pieces, mover.piece, &on_mover, &point.separation, 1, outward))
            note_hidden(self, point);
        else
            found->items[kept++] = point;
    }
    found->count = kept;
}

bool collide_with_surface(piece_collider *self, convex_member mover) {
    const shape_part *target = self->target.part;
    bool solid = self->target.pieces && target->mesh->closed && !target->mesh->inside_out;
    self->work += solid ? RAY_WORK : 0;
    if (solid && part_encloses(target, transform_point(self->pose, mover.part->core)))
        return false;
    uint32_t first = self->found->count;
    collide_with_triangles(self, mover);
    if (!solid || least_separation(self, first) > -2 * (self->target.pieces->slack + GRAZE_WIDTH))
        return true;
    self->found->count = first;
    return false;
}

/* A triangle has two sides, so a thin piece that has sunk through one is pushed on by its back, while the next piece is
 * pushed out by its front. Then only the side counts on which the mover's middle is. */
void drop_far_sides(piece_collider *self, uint32_t first) {
    contact_points *found = self->found;
    vec3 middle = transform_point(self->pose, self->mover.part->mesh->centroid);
    contact_point front = {.separation = 0};
    for (const contact_point *it = ARRAY_FROM(*found, first); it < ARRAY_END(*found); it++)
        if (it->separation < front.separation && vec3_dot(it->normal, vec3_sub(middle, contact_on_a(*it))) > 0)
            front = *it;
    uint32_t kept = first;
    for (const contact_point *it = ARRAY_FROM(*found, first); it < ARRAY_END(*found); it++) {
        vec3 apart = vec3_sub(contact_on_a(*it), contact_on_a(front));
        float off_plane = fabsf(vec3_dot(apart, front.normal));
        if (vec3_dot(it->normal, front.normal) > -EDGE_ALIGNMENT || off_plane > -0.5f * front.separation)
            found->items[kept++] = *it;
    }
    found->count = kept;
}
