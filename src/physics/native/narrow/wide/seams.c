/* Picks the few patches of a batch that may be on a seam, and has them mended. */
#include "physics/native/narrow/wide/seams.h"

#include "collide/seams/seams.h"
#include "physics/native/narrow/neighbours.h"

/* If part a is a box: the lanes in which every point is well within one of its faces. */
KERNEL mask is_off_edges(const wide_convex_pair *input, const wide_patch *local) {
    wide count = __builtin_convertvector((wide_int)local->count, wide);
    wide reach = SEAM_SKIM * (SEAM_WIDTH * GRAZE_WIDTH + SEAM_ROUNDING * wv_length(input->position));
    mask near = less(count, splat(0));
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) {
        wvec3 point = wv_abs(wv_sub_scaled(local->points[i], local->normal, local->separations[i]));
        wvec3 inset = wv_sub(input->half_a, point);
        mask x = less(inset.x, reach), y = less(inset.y, reach), z = less(inset.z, reach);
        near |= has_point(count, i) & ((x & y) | (z & (x | y)));
    }
    return invert(near);
}

KERNEL uint32_t lanes_with_seams(const native *self, wide proxies, uint32_t lanes) {
    uint32_t found = 0;
    while (lanes) {
        uint32_t lane = take_lane(&lanes);
        if (may_have_seams(self, (uint32_t)((wide_int)proxies)[lane]))
            found |= 1u << lane;
    }
    return found;
}

static uint32_t find_candidates(const native *self, uint32_t route, const pair_batch *batch,
                                const wide_convex_pair *input, const wide_patch *local, uint32_t lanes) {
    uint32_t candidates = lanes_with_seams(self, batch->pair.proxy_a, lanes);
    for (uint32_t clear = candidates ? candidates & mask_bits(is_off_edges(input, local)) : 0; clear;) {
        uint32_t lane = take_lane(&clear);
        if (lane_shape(self, batch->pair.proxy_a, lane)->kind == PART_BOX)
            candidates &= ~(1u << lane);
    }
    return route == ROUTE_HULL_CAPSULE ? candidates : candidates | lanes_with_seams(self, batch->pair.proxy_b, lanes);
}

/* Its body's radius if that is a loose build, with many parts and no joints; else 0. */
KERNEL float loose_radius(const native *self, wide proxies, uint32_t lane) {
    uint32_t id = proxy_body(self, (uint32_t)((wide_int)proxies)[lane]);
    const body_effort *effort = &self->efforts.items[id];
    bool loose = node_is_awake(self->nodes.items[id]) && effort->many_parts && !self->bodies.items[id].first_joint;
    return loose ? effort->radius : 0;
}

/* Like-sized loose builds that turn against each other, as chairs in a heap do, do not run along each other. */
static uint32_t tumbling_lanes(const native *self, const pair_batch *batch, uint32_t lanes) {
    wvec3 spin = wv_sub(batch->a.spin, batch->b.spin);
    uint32_t found = 0;
    for (lanes &= mask_bits(less(splat(TUMBLING_SPIN * TUMBLING_SPIN), wv_dot(spin, spin))); lanes;) {
        uint32_t lane = take_lane(&lanes);
        float a = loose_radius(self, batch->pair.proxy_a, lane), b = loose_radius(self, batch->pair.proxy_b, lane);
        found |= (uint32_t)(maxf(a, b) < LIKE_BUILD_SIZES * minf(a, b)) << lane;
    }
    return found;
}

bool WIDE(mend_seams)(native *self, uint32_t route, const pair_batch *batch, const wide_convex_pair *input, mask tried,
                      wide_patch *local) {
    uint32_t candidates =
        find_candidates(self, route, batch, input, local, mask_bits(tried & first_lanes(batch->count)));
    candidates &= candidates ? ~tumbling_lanes(self, batch, candidates) : 0;
    if (!candidates)
        return false;
    convex_pair poses[LANES];
    patch patches[LANES];
    lane_indices row = indices_in_row(0, batch->count);
    SCATTER(*input, poses, row.at);
    SCATTER(*local, patches, row.at);
    wvec3 approach = wq_unrotate(batch->part_turn, batch->approach);
    bool changed = false;
    while (candidates) {
        uint32_t lane = take_lane(&candidates);
        vec3 velocity = wv_lane(&approach, lane);
        float time = batch->task.time[lane];
        pair_path path = {{poses[lane].position, poses[lane].turn},
                          vec3_scale(velocity, -time),
                          vec3_scale(velocity, batch->seconds - time)};
        const pair *owner = &self->pairs.items[((wide_int)batch->task.pair)[lane]];
        changed |= pair_mend_patch(self, owner, &path, batch->worker, &patches[lane]);
    }
    if (changed)
        GATHER(*local, patches, row.at);
    return changed;
}
