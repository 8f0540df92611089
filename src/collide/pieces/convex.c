/* A piece against a piece, or against a convex part. */
#include "collide/pieces/collider.h"

enum { MOST_ADVANCES = 8 };

/* The patch as the other part sees it, whose frame is at `pose`. */
static patch seen_from_other(const patch *found, transform pose) {
    patch seen = *found;
    seen.normal = quat_unrotate(pose.rotation, vec3_neg(found->normal));
    for (uint32_t i = 0; i < found->count; i++)
        seen.points[i] =
            untransform_point(pose, vec3_add_scaled(found->points[i], found->normal, -found->separations[i]));
    return seen;
}

/* The kernel finds grazes by every face of a hull, so its answer is checked against the exposed ones. It also goes by a
 * piece's thickness, where the whole mesh's counts. */
static bool only_grazes(const piece_collider *self, convex_member target, convex_member mover, transform pose,
                        const patch *found) {
    float width = pair_graze_width(self->target.part, self->mover.part);
    if (!target.part->hull || !mover.part->hull ||
        (!found->grazing && pair_graze_width(target.part, mover.part) >= width))
        return false;
    transform back = transform_relative(pose, TRANSFORM_IDENTITY);
    vec3 out_of_mover = quat_rotate(back.rotation, vec3_neg(found->normal));
    return hull_is_grazed(target.part->hull, target.piece ? target.piece->exposed : NULL, mover.part, pose,
                          found->normal, width) &&
           hull_is_grazed(mover.part->hull, mover.piece ? mover.piece->exposed : NULL, target.part, back, out_of_mover,
                          width);
}

/* A patch on a cut would stop what only slides past. Where a hull already touches there, or a curve is sunk, it is
 * turned onto the surface: where two cuts cross, as they do between linked rings, no other piece would hold. Otherwise
 * it is left to the neighbouring piece. Returns whether it stands. */
static bool mend_patch(const piece_collider *self, convex_member target, convex_member mover, transform pose,
                       patch *found) {
    float width = pair_graze_width(self->target.part, self->mover.part);
    bool touches = found->gap < (target.part->hull && mover.part->hull ? width : -2 * width);
    transform back = transform_relative(pose, TRANSFORM_IDENTITY);
    patch seen = seen_from_other(found, pose);
    vec3 on_target[PATCH_POINTS], on_mover[PATCH_POINTS];
    for (uint32_t i = 0; i < found->count; i++) {
        on_target[i] = transform_point(pose, seen.points[i]);
        on_mover[i] = transform_point(back, found->points[i]);
    }
    if (piece_is_cut_at(self->target.pieces, target.piece, on_target, found->separations, found->count, found->normal))
        return touches && piece_redirect(target.piece, mover.part, pose, self->target.part->core_radius, found);
    if (!piece_is_cut_at(self->mover.pieces, mover.piece, on_mover, found->separations, found->count, seen.normal))
        return true;
    if (!touches || !piece_redirect(mover.piece, target.part, back, self->mover.part->core_radius, &seen))
        return false;
    *found = seen_from_other(&seen, back);
    return true;
}

static transform pose_at(const piece_collider *self, float share) {
    return (transform){vec3_add_scaled(self->pose.position, self->travel, share), self->pose.rotation};
}

/* As they will stand after this share of the travel. */
static void collide_at(piece_collider *self, convex_member target, convex_member mover, float share, patch *found) {
    const shape_part *a = target.part, *b = mover.part;
    convex_route route = a->kind == PART_ROUND || b->kind == PART_ROUND ? ROUTE_GENERAL
                         : b->kind == PART_CAPSULE                      ? ROUTE_HULL_CAPSULE
                                                                        : ROUTE_HULLS;
    transform pose = pose_at(self, share);
    float margin = self->margin + (1 - share) * vec3_length(self->travel);
    convex_pair input = {pose.position, pose.rotation, margin, a->half, a->radius, b->half, b->radius};
    self->pair->kernels->collide_pairs(route, &input, &a, &b, 1, found);
    uint64_t edges_a = a->hull ? a->hull->edge_count : 0, edges_b = b->hull ? b->hull->edge_count : 0;
    self->work += (route == ROUTE_GENERAL ? 4 : 1) * KERNEL_WORK + edges_a * edges_b / 128;
}

/* The nearest features now may not be the ones that meet, so two that are about to hit are collided again where they
 * will just have begun to overlap, and the points are carried back. A ghost contact is passed, to see what comes after
 * it. */
void collide_members(piece_collider *self, convex_member target, convex_member mover) {
    float width = pair_graze_width(self->target.part, self->mover.part), share = 0, closing = 0, first_gap = 0;
    patch found;
    for (int round = 0;; round++) {
        collide_at(self, target, mover, share, &found);
        first_gap = round ? first_gap : minf(found.gap, 0);
        closing = maxf(-vec3_dot(found.normal, self->travel), 0);
        float left = (1 - share) * closing;
        if (found.gap > self->margin + left)
            return;
        bool may_advance = round < MOST_ADVANCES && left > maxf(found.gap - width, width);
        if (may_advance && found.gap > width / 2) {
            share = minf(share + (found.gap + width) / closing, 1);
            continue;
        }
        bool grazes = found.count && only_grazes(self, target, mover, pose_at(self, share), &found);
        if (!found.count || (!grazes && mend_patch(self, target, mover, pose_at(self, share), &found)))
            break;
        if (!grazes)
            note_hidden(self, (contact_point){vec3_add_scaled(found.points[0], self->travel, -share), found.normal,
                                              found.separations[0] + share * closing});
        if (!may_advance)
            return;
        share = minf(share + minf(left, size_of(mover.part)) / closing, 1);
    }
    closing = -vec3_dot(found.normal, self->travel);
    if (share > 0 && closing <= 0) /* it has passed a ghost contact, and come out on the far side */
        return;
    for (uint32_t i = 0; i < found.count; i++) {
        contact_point point = {vec3_add_scaled(found.points[i], self->travel, -share), found.normal,
                               found.separations[i] + share * closing};
        point.separation = share > 0 ? maxf(point.separation, first_gap) : point.separation;
        if (point.separation < self->margin + maxf(closing, 0) &&
            !ARRAY_PUSH(self->pair->b->allocator, *self->found, point))
            self->out_of_memory = true;
    }
}
