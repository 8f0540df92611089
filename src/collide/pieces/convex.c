/* A piece against a piece, or against a convex part. */
#include "collide/pieces/encounter.h"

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

/* The kernel finds grazes by every face of a hull, so its word is checked against the exposed ones. It also goes by a
 * piece's thickness, where the whole mesh's counts. */
static bool only_grazes(const encounter *self, member host, member guest, transform pose, const patch *found) {
    float width = graze_width(self->host.part, self->guest.part);
    if (!host.part->hull || !guest.part->hull || (!found->grazing && graze_width(host.part, guest.part) >= width))
        return false;
    transform back = transform_relative(pose, TRANSFORM_IDENTITY);
    vec3 out_of_guest = quat_rotate(back.rotation, vec3_neg(found->normal));
    return hull_is_grazed(host.part->hull, host.piece ? host.piece->exposed : NULL, guest.part, pose, found->normal,
                          width) &&
           hull_is_grazed(guest.part->hull, guest.piece ? guest.piece->exposed : NULL, host.part, back, out_of_guest,
                          width);
}

/* A patch on a cut would stop what only slides past. Where a hull already touches there, or a curve is sunk, it is
 * turned onto the surface: where two cuts cross, as they do between linked rings, no other piece would hold. Otherwise
 * it is left to the neighbouring piece. Returns whether it stands. */
static bool mend_patch(const encounter *self, member host, member guest, transform pose, patch *found) {
    float width = graze_width(self->host.part, self->guest.part);
    bool touches = found->gap < (host.part->hull && guest.part->hull ? width : -2 * width);
    transform back = transform_relative(pose, TRANSFORM_IDENTITY);
    patch seen = seen_from_other(found, pose);
    vec3 on_host[PATCH_POINTS], on_guest[PATCH_POINTS];
    for (uint32_t i = 0; i < found->count; i++) {
        on_host[i] = transform_point(pose, seen.points[i]);
        on_guest[i] = transform_point(back, found->points[i]);
    }
    if (piece_is_cut_at(self->host.pieces, host.piece, on_host, found->separations, found->count, found->normal))
        return touches && piece_redirect(host.piece, guest.part, pose, self->host.part->core_radius, found);
    if (!piece_is_cut_at(self->guest.pieces, guest.piece, on_guest, found->separations, found->count, seen.normal))
        return true;
    if (!touches || !piece_redirect(guest.piece, host.part, back, self->guest.part->core_radius, &seen))
        return false;
    *found = seen_from_other(&seen, back);
    return true;
}

static transform pose_at(const encounter *self, float share) {
    return (transform){vec3_add_scaled(self->pose.position, self->travel, share), self->pose.rotation};
}

/* As they will stand after this share of the travel. */
static void collide_at(encounter *self, member host, member guest, float share, patch *found) {
    const shape_part *a = host.part, *b = guest.part;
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
 * will just have begun to overlap, and the points are carried back. A ghost is passed, to see what comes after it. */
void encounter_convex(encounter *self, member host, member guest) {
    float width = graze_width(self->host.part, self->guest.part), share = 0, closing = 0, first_gap = 0;
    patch found;
    for (int round = 0;; round++) {
        collide_at(self, host, guest, share, &found);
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
        bool grazes = found.count && only_grazes(self, host, guest, pose_at(self, share), &found);
        if (!found.count || (!grazes && mend_patch(self, host, guest, pose_at(self, share), &found)))
            break;
        if (!grazes)
            note_hidden(self, (contact_point){vec3_add_scaled(found.points[0], self->travel, -share), found.normal,
                                              found.separations[0] + share * closing});
        if (!may_advance)
            return;
        share = minf(share + minf(left, size_of(guest.part)) / closing, 1);
    }
    closing = -vec3_dot(found.normal, self->travel);
    if (share > 0 && closing <= 0) /* it has passed a ghost, and come out on the far side */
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
