/* The solvers take a point to move in a straight line. For a corner high on the front of a many-sided wheel that line
 * leads into the ground, where its arc only comes down to it. A whole floor gives no such point, but the next tile
 * does. So a point whose arc all but misses a steady plane is moved to the bottom of that arc, as a round wheel's
 * is. */
#ifndef SHOVE_NATIVE_NARROW_WIDE_ARCS_H
#define SHOVE_NATIVE_NARROW_WIDE_ARCS_H

#include "collide/seams/tangent_cone.h"
#include "collide/wide/wide.h"
#include "physics/native/narrow/wide/batch.h"

/* The `lanes` in which the turning part is a hull that reaches a point, to within `slack`. A tumbling pin does not
 * reach the bottom of its arc, and a push there would only spin it. */
KERNEL mask reaches(const native *self, const pair_batch *batch, const wide_convex_pair *input, mask is_a, wvec3 point,
                    wide slack, uint32_t lanes) {
    wvec3 in_a = wq_unrotate(batch->part_turn, wv_sub(point, batch->part_origin));
    wvec3 local = wv_choose(is_a, in_a, wq_unrotate(input->turn, wv_sub(in_a, input->position)));
    wide proxies = choose(is_a, batch->pair.proxy_a, batch->pair.proxy_b), reached = splat(0);
    while (lanes) {
        uint32_t lane = take_lane(&lanes);
        const shape_part *part = lane_shape(self, proxies, lane);
        tangent_cone cone;
        reached[lane] = part->kind == PART_HULL && cone_of_hull(part->hull, wv_lane(&local, lane), slack[lane], &cone);
    }
    return positive(reached);
}

/* With n from the plane to the body and r from its centre, both taken across the spin, the bottom is at -|r| n /
 * |n|. */
KERNEL void follow_arcs(const native *self, const pair_batch *batch, const wide_convex_pair *input, wide left,
                        world_patch *found) {
    wide squared_a = wv_dot(batch->a.spin, batch->a.spin), squared_b = wv_dot(batch->b.spin, batch->b.spin);
    wide squared = wide_max(squared_a, squared_b);
    mask turns = less(splat(LEAST_ARC * LEAST_ARC), squared * left * left) &
                 positive(batch->spin_speed + batch->approach_spin) &
                 less(wide_min(squared_a, squared_b), STEADY_SHARE * STEADY_SHARE * squared);
    if (!any(turns))
        return;
    mask is_a = less(squared_b, squared_a);
    wvec3 spin = wv_choose(is_a, batch->a.spin, batch->b.spin), center = wv_only(invert(is_a), batch->offset);
    wvec3 axis = wv_scale(spin, inverse_or_zero(wide_sqrt(squared)));
    wvec3 up = wv_choose(is_a, wv_neg(found->normal), found->normal);
    wvec3 down = wv_unit_or(wv_cross(axis, wv_cross(axis, up)), wv_zero());
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) {
        wide gap = found->gaps[i];
        wvec3 arm = wv_sub(wv_sub_scaled(found->points[i], found->normal, only(is_a, gap)), center);
        arm = wv_sub_scaled(arm, axis, wv_dot(arm, axis));
        wvec3 way = wv_sub(wv_scale(down, wv_length(arm)), arm);
        wide drop = -wv_dot(up, way), closing = -wv_dot(up, wv_cross(spin, arm));
        mask misses = turns & has_point(found->count, i) & less(batch->graze, gap) & less(NEAR_MISS * drop, gap) &
                      less(NEAR_MISS * drop, closing * left);
        if (!any(misses))
            continue;
        wvec3 bottom = wv_add(wv_sub_scaled(found->points[i], found->normal, only(is_a, gap)), way);
        misses = reaches(self, batch, input, is_a, bottom, ROUNDNESS * wv_length(arm), mask_bits(misses));
        wide new_gap = positive_part(gap - drop);
        way = wv_add_scaled(way, found->normal, only(is_a, new_gap - gap));
        found->points[i] = wv_choose(misses, wv_add(found->points[i], way), found->points[i]);
        found->gaps[i] = choose(misses, new_gap, gap);
        found->closing[i] = choose(misses, found->closing[i] - closing, found->closing[i]);
    }
}

#endif
