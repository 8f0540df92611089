/* Turns patches into manifolds, which are kept in the bodies' frames. */
#include "physics/native/narrow/wide/manifolds.h"

/* An advanced patch keeps the normal and the arms that it will have at impact, and its gaps grow by what closes until
 * then. The solver measures each gap from how far apart the two arms' ends are, so that distance is taken off here. */
KERNEL void shape_manifold(const pair_batch *batch, const world_patch *found, wide_manifold *shape) {
    wvec3 normal = found->normal, center = wv_zero();
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) center = wv_add(center, found->points[i]);
    center = wv_scale(center, inverse_or_zero(found->count));
    wmat3 turn_a = wm_from_quat(batch->a.turn), turn_b = wm_from_quat(batch->b.turn);
    *shape = (wide_manifold){
        .normal = wm_apply_transposed(turn_a, normal),
        .arm_a = wm_apply_transposed(turn_a, center),
        .normal_b = wm_apply_transposed(turn_b, normal),
        .arm_b = wm_apply_transposed(turn_b, wv_add_scaled(wv_sub(center, batch->offset), normal, batch->radius_b)),
        .radius_b = batch->radius_b,
        .count = found->count};
    shape->tangent = wv_perpendicular(shape->normal);
    wvec3 tangent = wm_apply(turn_a, shape->tangent), across = wv_cross(normal, tangent);
    wide time = batch->task.time, ends_apart = -time * wv_dot(normal, wv_sub(batch->b.velocity, batch->a.velocity));
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) {
        wvec3 from_center = wv_only(has_point(found->count, i), wv_sub(found->points[i], center));
        wide carried_back = wide_max(found->gaps[i] + time * positive_part(found->closing[i]), batch->task.least_gap);
        shape->x[i] = wv_dot(from_center, tangent);
        shape->y[i] = wv_dot(from_center, across);
        shape->gaps[i] = choose(positive(time), carried_back, found->gaps[i]) - ends_apart;
    }
}

/* Each old point gives its force to the nearest new one, measured within each patch, so the total is kept. */
KERNEL void match_forces(const wide_manifold *old, const wide_manifold_forces *old_forces, const wide_manifold *shape,
                         mask same, wide_manifold_forces *forces) {
    wvec3 across = wv_cross(shape->normal, shape->tangent), old_across = wv_cross(old->normal, old->tangent);
    wide xx = wv_dot(old->tangent, shape->tangent), xy = wv_dot(old_across, shape->tangent);
    wide yx = wv_dot(old->tangent, across), yy = wv_dot(old_across, across);
    wvec3 moved = wv_sub(old->arm_a, shape->arm_a);
    wide moved_x = wv_dot(moved, shape->tangent), moved_y = wv_dot(moved, across);
    wvec3 friction = old_forces->friction;
    forces->friction =
        wv_only(same, (wvec3){xx * friction.x + xy * friction.y, yx * friction.x + yy * friction.y, friction.z});
    UNROLLED for (int from = 0; from < PATCH_POINTS; from++) {
        wide x = moved_x + xx * old->x[from] + xy * old->y[from], y = moved_y + yx * old->x[from] + yy * old->y[from];
        wide least = splat(HUGE_FLOAT), nearest = splat(0);
        UNROLLED for (int to = 0; to < PATCH_POINTS; to++) {
            wide squared = (x - shape->x[to]) * (x - shape->x[to]) + (y - shape->y[to]) * (y - shape->y[to]);
            mask nearer = has_point(shape->count, to) & less(squared, least);
            least = choose(nearer, squared, least);
            nearest = choose(nearer, splat((float)to), nearest);
        }
        UNROLLED for (int to = 0; to < PATCH_POINTS; to++) forces->normal[to] +=
            only(same & equal(nearest, splat((float)to)), old_forces->normal[from]);
    }
}

void WIDE(keep_manifolds)(native *self, const pair_batch *batch, const world_patch *found, int place, mask kept) {
    wide idle = (wide)((wide_int){0} + (int32_t)batch->worker), own = (wide)((wide_int)batch->pair.manifold + place);
    lane_indices items = indices_from_bits(choose(kept, own, idle));
    wide_manifold shape;
    wide_manifold_forces forces = {.impulse = splat(0)};
    shape_manifold(batch, found, &shape);
    mask same = kept & has_bit(batch->pair.state, place);
    if (any(same)) {
        wide_manifold old;
        wide_manifold_forces old_forces;
        lane_indices old_items = indices_from_bits(choose(same, own, idle));
        GATHER(old, self->manifolds.items, old_items.at);
        GATHER_MEMBER(old_forces, self->manifolds.items, forces, old_items.at);
        same &= less(splat(SAME_CONTACT), wv_dot(old.normal, shape.normal));
        match_forces(&old, &old_forces, &shape, same, &forces);
    }
    SCATTER(shape, self->manifolds.items, items.at);
    SCATTER_MEMBER(forces, self->manifolds.items, forces, items.at);

    wide impact = splat(0), size = found->count + only(less(found->gaps[0], -batch->margin), splat(SIZE_BURIED));
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) {
        wide closing = found->closing[i];
        impact = wide_max(impact, only(less(found->gaps[i], closing * batch->seconds), closing));
    }
    uint32_t inherited = mask_bits(same);
    for (uint32_t lanes = mask_bits(kept); lanes;) {
        uint32_t lane = take_lane(&lanes);
        manifold_surface *carried = &self->manifolds.items[items.at[lane]].surface;
        if (!(inherited >> lane & 1))
            carried->strain = carried->force = 0;
        carried->impact = impact[lane];
        carried->size = size[lane];
    }
}
