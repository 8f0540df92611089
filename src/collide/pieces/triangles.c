/* A piece, or a convex part, against a mesh's triangles. */
#include "collide/general/general.h"
#include "collide/pieces/encounter.h"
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
static void meet_triangles(encounter *self, member guest) {
    mesh_pair near = *self->pair->b;
    near.surface = self->host.part->mesh;
    near.convex = guest.part;
    near.pose = self->pose;
    near.travel = self->travel;
    contact_points *found = self->found;
    uint32_t kept = found->count;
    if (guest.part->kind == PART_ROUND) {
        self->out_of_memory |= !collide_mesh_general(self->host.part, guest.part, near.pose, near.travel, near.margin,
                                                     near.allocator, found, &self->work);
        return;
    }
    self->out_of_memory |= !self->pair->kernels->collide_mesh(&near, found);
    uint64_t edges = guest.part->hull ? guest.part->hull->edge_count : 0;
    self->work += KERNEL_WORK + near.triangles->count * (TRIANGLE_WORK + edges / 8);
    for (uint32_t i = kept; i < found->count; i++) {
        contact_point point = found->items[i];
        vec3 on_guest = transform_point(self->back, point.point);
        vec3 outward = quat_rotate(self->back.rotation, vec3_neg(point.normal));
        if (!is_triangle_normal(&near, point.normal) &&
            piece_is_cut_at(self->guest.pieces, guest.piece, &on_guest, &point.separation, 1, outward))
            note_hidden(self, point);
        else
            found->items[kept++] = point;
    }
    found->count = kept;
}

bool encounter_surface(encounter *self, member guest) {
    const shape_part *host = self->host.part;
    bool solid = self->host.pieces && host->mesh->closed && !host->mesh->inside_out;
    self->work += solid ? RAY_WORK : 0;
    if (solid && part_encloses(host, transform_point(self->pose, guest.part->core)))
        return false;
    uint32_t first = self->found->count;
    meet_triangles(self, guest);
    if (!solid || least_separation(self, first) > -2 * (self->host.pieces->slack + GRAZE_WIDTH))
        return true;
    self->found->count = first;
    return false;
}

/* A triangle has two sides, so a thin piece that has sunk through one is pushed on by its back, while the next piece is
 * pushed out by its front. Then only the side counts on which the guest's middle is. */
void encounter_drop_far_sides(encounter *self, uint32_t first) {
    contact_points *found = self->found;
    vec3 middle = transform_point(self->pose, self->guest.part->mesh->centroid);
    contact_point front = {.separation = 0};
    for (const contact_point *it = found->items + first; it < found->items + found->count; it++)
        if (it->separation < front.separation && vec3_dot(it->normal, vec3_sub(middle, point_on_host(*it))) > 0)
            front = *it;
    uint32_t kept = first;
    for (const contact_point *it = found->items + first; it < found->items + found->count; it++) {
        vec3 apart = vec3_sub(point_on_host(*it), point_on_host(front));
        float off_plane = fabsf(vec3_dot(apart, front.normal));
        if (vec3_dot(it->normal, front.normal) > -EDGE_ALIGNMENT || off_plane > -0.5f * front.separation)
            found->items[kept++] = *it;
    }
    found->count = kept;
}
