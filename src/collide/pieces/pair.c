/* One part is the host, in whose frame the work is done, and the other its guest. Each piece of the guest meets the
 * host's pieces, or its triangles if it is a mesh that is not dynamic. So it does if the guest is small enough to feel
 * how far the pieces stray from the surface, as a marble in a bowl would, unless the guest is within the host's solid.
 */
#include "collide/pieces/encounter.h"
#include "geometry/mesh/tree.h"

/* A guest is small if the host is this many times its size. */
static const float large_ratio = 3;

/* The ceiling on a pair's work, in units of about 10 ns. */
enum { MOST_WORK = 500000, WORK_FOR_EACH_TRIANGLE = 100 };

static aabb reach_of(const encounter *self, aabb box, transform pose, vec3 travel) {
    return aabb_grow(aabb_sweep(aabb_transform(box, pose), travel), self->margin);
}

static bool goes_on(const encounter *self) { return self->work < self->most_work && !self->out_of_memory; }

static void meet_host(encounter *self, member guest) {
    const mesh_pieces *pieces = self->host.pieces;
    aabb box = reach_of(self, guest.part->bounds, self->pose, self->travel);
    self->work += BOX_WORK;
    if (!aabb_overlaps(box, self->host.part->bounds))
        return;
    if (self->on_triangles && encounter_surface(self, guest))
        return;
    if (!pieces) {
        encounter_convex(self, (member){self->host.part, NULL}, guest);
        return;
    }
    mesh_walk walk;
    mesh_walk_start(&walk, &pieces->tree, box);
    for (triangle_range leaf; goes_on(self) && mesh_walk_next(&walk, &leaf);)
        for (const mesh_piece *it = pieces->items + leaf.first; it < pieces->items + leaf.end; it++) {
            self->work += BOX_WORK;
            if (aabb_overlaps(box, it->part.bounds) &&
                aabb_overlaps(reach_of(self, it->part.bounds, self->back, self->travel_back), guest.part->bounds))
                encounter_convex(self, (member){&it->part, it}, guest);
        }
}

static void meet_guest(encounter *self) {
    const mesh_pieces *pieces = self->guest.pieces;
    if (!pieces) {
        meet_host(self, (member){self->guest.part, NULL});
        return;
    }
    aabb box = reach_of(self, self->host.part->bounds, self->back, self->travel_back);
    mesh_walk walk;
    mesh_walk_start(&walk, &pieces->tree, aabb_grow(box, 2e-6f * size_of(self->host.part)));
    for (triangle_range leaf; goes_on(self) && mesh_walk_next(&walk, &leaf);)
        for (const mesh_piece *it = pieces->items + leaf.first; it < pieces->items + leaf.end; it++)
            meet_host(self, (member){&it->part, it});
}

/* A contact on a cut is left to the neighbouring piece. But deep within a mesh, or where two cuts cross, each piece may
 * have left it to another. Then the deepest stands. */
static void show_hidden(encounter *self, uint32_t first) {
    if (self->hidden.separation + graze_width(self->host.part, self->guest.part) < least_separation(self, first) &&
        !ARRAY_PUSH(self->pair->b->allocator, *self->found, self->hidden))
        self->out_of_memory = true;
}

/* The larger is the host, which keeps the numbers small; but triangles must be, and a capsule cannot. */
static bool host_is_b(party a, party b) {
    if (!a.pieces || b.part->kind == PART_CAPSULE)
        return false;
    return (b.part->mesh && !b.pieces) || size_of(b.part) > size_of(a.part);
}

bool collide_pieces(const piece_pair *pair, contact_points *found, uint64_t *work) {
    const mesh_pair *given = pair->b;
    const mesh *mesh_a = pair->a->mesh, *mesh_b = given->convex->mesh;
    party a = {pair->a, pair->a_is_dynamic ? mesh_a->pieces : NULL};
    party b = {given->convex, pair->b_is_dynamic && mesh_b ? mesh_b->pieces : NULL};
    transform back = transform_relative(given->pose, TRANSFORM_IDENTITY);
    vec3 travel_back = quat_rotate(back.rotation, vec3_neg(given->travel));
    bool swapped = host_is_b(a, b);
    encounter self = swapped ? (encounter){pair, b, a, back, given->pose, travel_back, given->travel}
                             : (encounter){pair, a, b, given->pose, back, given->travel, travel_back};
    const shape_part *host = self.host.part;
    self.margin = given->margin;
    self.found = found;
    self.hidden.separation = INFINITY;
    self.on_triangles = host->mesh && (!self.host.pieces || size_of(host) > large_ratio * size_of(self.guest.part));
    self.most_work =
        MOST_WORK + (self.on_triangles ? (uint64_t)WORK_FOR_EACH_TRIANGLE * host->mesh->triangle_count : 0);
    uint32_t first = found->count;
    meet_guest(&self);
    if (self.on_triangles && self.guest.pieces)
        encounter_drop_far_sides(&self, first);
    show_hidden(&self, first);
    for (contact_point *it = found->items + first; swapped && it < found->items + found->count; it++)
        *it = (contact_point){transform_point(given->pose, point_on_host(*it)),
                              quat_rotate(given->pose.rotation, vec3_neg(it->normal)), it->separation};
    *work += self.work;
    return !self.out_of_memory;
}
