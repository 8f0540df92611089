/* One part is the target, in whose frame the work is done, and the other is the mover. Each piece of the mover meets
 * the target's pieces, or its triangles if it is a mesh that is not dynamic. So it does if the mover is small enough to
 * feel how far the pieces stray from the surface, as a marble in a bowl would, unless the mover is within the target's
 * solid.
 */
#include "collide/pieces/collider.h"
#include "geometry/mesh/tree.h"

/* A mover is small if the target is this many times its size. */
static const float large_ratio = 3;

/* The ceiling on a pair's work, in units of about 10 ns. */
enum { MOST_WORK = 500000, WORK_FOR_EACH_TRIANGLE = 100 };

static aabb reach_of(const piece_collider *self, aabb box, transform pose, vec3 travel) {
    return aabb_grow(aabb_sweep(aabb_transform(box, pose), travel), self->margin);
}

static bool may_continue(const piece_collider *self) { return self->work < self->most_work && !self->out_of_memory; }

static void collide_with_target(piece_collider *self, convex_member mover) {
    const mesh_pieces *pieces = self->target.pieces;
    aabb box = reach_of(self, mover.part->bounds, self->pose, self->travel);
    self->work += BOX_WORK;
    if (!aabb_overlaps(box, self->target.part->bounds))
        return;
    if (self->on_triangles && collide_with_surface(self, mover))
        return;
    if (!pieces) {
        collide_members(self, (convex_member){self->target.part, NULL}, mover);
        return;
    }
    mesh_walk walk;
    mesh_walk_start(&walk, &pieces->tree, box);
    for (triangle_range leaf; may_continue(self) && mesh_walk_next(&walk, &leaf);)
        for (const mesh_piece *it = pieces->items + leaf.first; it < pieces->items + leaf.end; it++) {
            self->work += BOX_WORK;
            if (aabb_overlaps(box, it->part.bounds) &&
                aabb_overlaps(reach_of(self, it->part.bounds, self->back, self->travel_back), mover.part->bounds))
                collide_members(self, (convex_member){&it->part, it}, mover);
        }
}

static void collide_mover(piece_collider *self) {
    const mesh_pieces *pieces = self->mover.pieces;
    if (!pieces) {
        collide_with_target(self, (convex_member){self->mover.part, NULL});
        return;
    }
    aabb box = reach_of(self, self->target.part->bounds, self->back, self->travel_back);
    mesh_walk walk;
    mesh_walk_start(&walk, &pieces->tree, aabb_grow(box, 2e-6f * size_of(self->target.part)));
    for (triangle_range leaf; may_continue(self) && mesh_walk_next(&walk, &leaf);)
        for (const mesh_piece *it = pieces->items + leaf.first; it < pieces->items + leaf.end; it++)
            collide_with_target(self, (convex_member){&it->part, it});
}

/* A contact on a cut is left to the neighbouring piece. But deep within a mesh, or where two cuts cross, each piece may
 * have left it to another. Then the deepest stands. */
static void show_hidden(piece_collider *self, uint32_t first) {
    if (self->hidden.separation + pair_graze_width(self->target.part, self->mover.part) <
            least_separation(self, first) &&
        !ARRAY_PUSH(self->pair->b->allocator, *self->found, self->hidden))
        self->out_of_memory = true;
}

/* The larger is the target, which keeps the numbers small; but triangles must be, and a capsule cannot. */
static bool target_is_b(pair_side a, pair_side b) {
    if (!a.pieces || b.part->kind == PART_CAPSULE)
        return false;
    return (b.part->mesh && !b.pieces) || size_of(b.part) > size_of(a.part);
}

bool collide_pieces(const piece_pair *pair, contact_points *found, uint64_t *work) {
    const mesh_pair *given = pair->b;
    const mesh *mesh_a = pair->a->mesh, *mesh_b = given->convex->mesh;
    pair_side a = {pair->a, pair->a_is_dynamic ? mesh_a->pieces : NULL};
    pair_side b = {given->convex, pair->b_is_dynamic && mesh_b ? mesh_b->pieces : NULL};
    transform back = transform_relative(given->pose, TRANSFORM_IDENTITY);
    vec3 travel_back = quat_rotate(back.rotation, vec3_neg(given->travel));
    bool swapped = target_is_b(a, b);
    piece_collider self = swapped ? (piece_collider){pair, b, a, back, given->pose, travel_back, given->travel}
                                  : (piece_collider){pair, a, b, given->pose, back, given->travel, travel_back};
    const shape_part *target = self.target.part;
    self.margin = given->margin;
    self.found = found;
    self.hidden.separation = INFINITY;
    self.on_triangles =
        target->mesh && (!self.target.pieces || size_of(target) > large_ratio * size_of(self.mover.part));
    self.most_work =
        MOST_WORK + (self.on_triangles ? (uint64_t)WORK_FOR_EACH_TRIANGLE * target->mesh->triangle_count : 0);
    uint32_t first = found->count;
    collide_mover(&self);
    if (self.on_triangles && self.mover.pieces)
        drop_far_sides(&self, first);
    show_hidden(&self, first);
    for (contact_point *it = ARRAY_FROM(*found, first); swapped && it < ARRAY_END(*found); it++)
        *it = (contact_point){transform_point(given->pose, contact_on_a(*it)),
                              quat_rotate(given->pose.rotation, vec3_neg(it->normal)), it->separation};
    *work += self.work;
    return !self.out_of_memory;
}
