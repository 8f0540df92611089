/* Collides pairs, a batch at a time.
 *
 * A contact exists before the parts touch, and lets them close only the gap, so nothing tunnels. But the nearest
 * features at the step's start may not be the ones that meet: their plane would stop a near miss, or trip a crate on a
 * seam. So a convex pair that is about to hit is collided again where it will just have begun to overlap (conservative
 * advancement, after Mirtich), and that manifold is carried back to the step's start. */
#include "physics/native/narrow/wide/collide.h"

#include "physics/native/narrow/wide/arcs.h"
#include "physics/native/narrow/wide/manifolds.h"
#include "physics/native/narrow/wide/mesh_patches.h"
#include "physics/native/narrow/wide/rocking.h"
#include "physics/native/narrow/wide/seams.h"
#include "physics/native/narrow/wide/symmetric_spin.h"
#include "physics/native/work.h"

KERNEL wquat turn_at(const wide_pose *pose, wide time) {
    if (!any(positive(time)))
        return pose->turn;
    wvec3 half = wv_scale(pose->spin, 0.5f * time);
    return wq_choose(positive(time), wq_turn(wq_turn(pose->turn, half), half), pose->turn);
}

/* How the surfaces move against each other near `mark`. A symmetric spin is about its part's origin. */
KERNEL void set_motion(pair_batch *batch, mask a_smaller, wvec3 mark, wvec3 origin_b, wvec3 symmetric_a,
                       wvec3 symmetric_b) {
    wvec3 spin_a = wv_sub(batch->a.spin, symmetric_a), spin_b = wv_sub(batch->b.spin, symmetric_b);
    wvec3 symmetric =
        wv_sub(wv_cross(symmetric_b, wv_sub(mark, origin_b)), wv_cross(symmetric_a, wv_sub(mark, batch->part_origin)));
    batch->approach = wv_sub(relative_velocity(&batch->a, mark, &batch->b, wv_sub(mark, batch->offset)), symmetric);
    batch->spin_speed = batch->pair.lever * wide_min(wv_length(wv_sub(spin_b, spin_a)), splat(2 / batch->seconds));
    batch->own_spin_speed =
        wide_min(batch->spin_speed, batch->pair.lever * wv_length(wv_choose(a_smaller, spin_a, spin_b)));
    batch->approach_spin = wv_length(wv_choose(a_smaller, spin_b, spin_a));
}

/* Two parts that fall together have no contact. If the first then lands, the second runs into it, and thin ones pass
 * through each other. So those reach as far as the slower one goes in a step, and are collided on every step. */
KERNEL void allow_for_stops(pair_batch *batch, wide thickness) {
    batch->thin = less(thickness, splat(THIN_PAIR));
    if (!any(batch->thin))
        return;
    wide common = wide_min(wv_length(batch->a.velocity), wv_length(batch->b.velocity)) * batch->seconds;
    batch->task.extra_travel += only(batch->thin & equal(batch->task.round, splat(0)), common);
}

/* Fills the batch and the kernels' input, and marks where the pair stands now. */
KERNEL void load_batch(const native *self, uint32_t route, const narrow_task *tasks, const body_pose *poses,
                       pair_batch *batch, wide_convex_pair *input) {
    wide_geometry part_a, part_b;
    GATHER(batch->task, tasks, indices_in_row(0, batch->count).at);
    GATHER(batch->pair, self->pairs.items, indices_from_bits(batch->task.pair).at);
    GATHER(batch->a, poses, indices_from_bits(batch->task.body_a).at);
    GATHER(batch->b, poses, indices_from_bits(batch->task.body_b).at);
    GATHER(part_a, self->geometries.items, indices_from_bits(batch->pair.proxy_a).at);
    GATHER(part_b, self->geometries.items, indices_from_bits(batch->pair.proxy_b).at);
    mask a_smaller = less(part_a.reach + part_a.radius, part_b.reach + part_b.radius);
    time_rocking(batch, wide_max(part_a.thickness, part_b.thickness),
                 wide_min(part_a.reach + part_a.radius, part_b.reach + part_b.radius));
    wquat turn_a = turn_at(&batch->a, batch->task.time), turn_b = turn_at(&batch->b, batch->task.time);
    batch->offset = wv_add_scaled(centers_apart(&batch->a, &batch->b), wv_sub(batch->b.velocity, batch->a.velocity),
                                  batch->task.time);
    batch->part_origin = wq_rotate(turn_a, part_a.position);
    batch->part_turn = wq_mul(turn_a, part_a.turn);
    batch->radius_b = part_b.radius;
    batch->curve = is_general(route) ? splat(INFINITY) : wide_max(part_a.radius, part_b.radius);

    wvec3 mark =
        wv_choose(a_smaller, wq_rotate(turn_a, part_a.middle), wv_add(batch->offset, wq_rotate(turn_b, part_b.middle)));
    /* No spin moves the centre of mass, so it is the surest guard wherever it lies well within the part. */
    wvec3 center = wv_only(invert(a_smaller), batch->offset), off_center = wv_sub(mark, center);
    wide near = GUARD_CENTER_SHARE * choose(a_smaller, part_a.reach, part_b.reach);
    batch->middle = wv_choose(less(wv_dot(off_center, off_center), near * near), center, mark);
    batch->inner = GUARD_DEPTH_SHARE * choose(a_smaller, -part_a.thickness, part_b.thickness);
    batch->pair.mark_a = wq_unrotate(turn_a, mark);
    batch->pair.mark_b = wq_unrotate(turn_b, wv_sub(mark, batch->offset));
    batch->pair.turn = wq_mul(wq_conjugate(turn_a), turn_b);
    batch->pair.lever = choose(a_smaller, part_a.reach, part_b.reach);
    wvec3 origin_b = wv_add(batch->offset, wq_rotate(turn_b, part_b.position));
    set_motion(batch, a_smaller, mark, origin_b,
               symmetric_spin(self, route, batch->pair.proxy_a, &part_a, turn_a, batch->a.spin),
               symmetric_spin(self, route, batch->pair.proxy_b, &part_b, turn_b, batch->b.spin));
    wide thickness = wide_min(part_a.thickness, part_b.thickness);
    batch->margin = contact_margin(choose(a_smaller, part_a.thickness, part_b.thickness));
    batch->graze = wide_min(GRAZE_SHARE * thickness, splat(GRAZE_WIDTH));
    allow_for_stops(batch, part_a.thickness + part_b.thickness);

    wide left = batch->seconds - batch->task.time;
    *input = (wide_convex_pair){wq_unrotate(batch->part_turn, wv_sub(origin_b, batch->part_origin)),
                                wq_mul(wq_conjugate(batch->part_turn), wq_mul(turn_b, part_b.turn)),
                                batch->margin + batch->task.extra_travel +
                                    (wv_length(batch->approach) + batch->spin_speed) * left,
                                part_a.half,
                                part_a.radius,
                                part_b.half,
                                part_b.radius};
}

KERNEL void to_world(const pair_batch *batch, const wide_patch *local, world_patch *found) {
    wmat3 turn = wm_from_quat(batch->part_turn);
    found->normal = wm_apply(turn, local->normal);
    found->count = __builtin_convertvector((wide_int)local->count, wide);
    wide center_closing =
        -wv_dot(found->normal, relative_velocity(&batch->a, wv_zero(), &batch->b, wv_neg(batch->offset)));
    wvec3 closing_gradient = wv_cross(wv_sub(batch->b.spin, batch->a.spin), found->normal);
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) {
        mask real = has_point(found->count, i);
        found->points[i] = wv_only(real, wv_add(batch->part_origin, wm_apply(turn, local->points[i])));
        found->gaps[i] = choose(real, local->separations[i], splat(1e9f));
        found->closing[i] = only(real, center_closing + wv_dot(closing_gradient, found->points[i]));
    }
}

/* The solver takes a point to move in a straight line, so a part that turns far within the step could seem to lift its
 * corner while it drives its middle through. Where it spins that fast, or is hit hard enough to, its middle gets a
 * point too. The larger part's turning does not count: a wheel that rolls on a small tile never gets to its middle. */
KERNEL void guard_middle(const pair_batch *batch, mask guarded, world_patch *found) {
    wide closing = -wv_dot(found->normal, batch->approach);
    wide impact = wide_min(closing, found->closing[0] + batch->own_spin_speed);
    mask wild = guarded & has_point(found->count, 0) &
                less(GUARDED_TURN * batch->pair.lever, wide_max(batch->own_spin_speed, impact) * batch->seconds);
    if (!any(wild))
        return;
    wide height = wv_dot(found->normal, wv_sub(batch->middle, found->points[0]));
    wide gap = wide_max(found->gaps[0] + wide_sign(batch->inner) * height - wide_abs(batch->inner), found->gaps[0]);
    wide place = wide_min(found->count, splat(PATCH_POINTS - 1));
    UNROLLED for (int i = 1; i < PATCH_POINTS; i++) {
        mask here = wild & equal(place, splat((float)i));
        found->points[i] = wv_choose(here, wv_sub_scaled(batch->middle, found->normal, height), found->points[i]);
        found->gaps[i] = choose(here, gap, found->gaps[i]);
        found->closing[i] = choose(here, closing, found->closing[i]);
    }
    found->count = choose(wild, place + 1, found->count);
}

/* Whether any point will be within the margin in this step. */
KERNEL mask comes_near(const pair_batch *batch, const world_patch *found, wide left) {
    wide least = splat(1e9f);
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) least =
        wide_min(least, found->gaps[i] - positive_part(found->closing[i]) * left);
    return less(least, batch->margin + batch->task.extra_travel);
}

/* The lanes that should be collided again, and how much later. */
KERNEL mask should_advance(const pair_batch *batch, bool curved, const world_patch *found, wide gap, wide left,
                           wide *delay) {
    wide depth = (curved ? CURVED_DEPTH : ADVANCE_DEPTH) * batch->graze, speed = wv_length(batch->approach),
         closing = -wv_dot(found->normal, batch->approach);
    mask slides_past = invert(has_point(found->count, 1)) & less(SLIDING_RATIO * closing, speed);
    wide least = choose(slides_past, splat(ADVANCE_LEAST_CURVED), splat(ADVANCE_LEAST)) * batch->graze;
    /* Without points, or in a sharp turn, only a bound on the closing speed is known. */
    wide bound = batch->spin_speed + wide_min(closing + 0.5f * speed * batch->approach_spin * left, speed);
    mask blind = invert(has_point(found->count, 0)) | less(BLIND_TURN * batch->pair.lever, batch->spin_speed * left) |
                 less(splat(BLIND_APPROACH_TURN), batch->approach_spin * left);
    wide reach = BRUSH_DEPTH * batch->graze;
    mask hits = blind & less(wide_max(gap - reach, least), bound * left);
    *delay = choose(hits, (gap + depth) * inverse_or_zero(bound), left);
    UNROLLED for (int i = 0; i < PATCH_POINTS; i++) {
        mask point_hits = less(wide_max(found->gaps[i] - reach, least), found->closing[i] * left);
        *delay =
            choose(point_hits, wide_min(*delay, (found->gaps[i] + depth) * inverse_or_zero(found->closing[i])), *delay);
        hits |= point_hits;
    }
    return hits & less(-0.5f * depth, gap) & less(batch->task.round, splat(MOST_ADVANCES)) &
           invert(has_bit(batch->pair.state, PAIR_TOUCHED_BIT));
}

KERNEL wide with_manifolds(wide state, wide places) {
    wide_int bits = __builtin_convertvector(places, wide_int);
    wide_int kept = (wide_int)state & ~PAIR_MANIFOLDS;
    return choose(positive(places), (wide)(kept | bits), (wide)(kept & ~PAIR_TOUCHED));
}

/* How far the parts may move before they are collided again. A manifold turns with part a, so it does not last where a
 * rolls or where b's curve is not a capsule's. */
KERNEL wide slack_for(const pair_batch *batch, uint32_t route, mask in_contact, wide gap) {
    float trust = route == ROUTE_CAPSULES ? RECYCLE_CAPSULES : is_general(route) ? RECYCLE_CURVED : RECYCLE_FLAT;
    wide tolerance = trust * batch->margin, least = LEAST_RECYCLE_SHARE * tolerance;
    wide in_reach =
        choose(has_bit(batch->pair.state, PAIR_TOUCHED_BIT), tolerance, wide_clamp(0.5f * gap, least, tolerance));
    return only(equal(batch->task.time, splat(0)),
                choose(in_contact, in_reach, only(invert(batch->thin), wide_max(gap - 0.5f * batch->margin, least))));
}

KERNEL void run_convex_kernel(const native *self, uint32_t route, const pair_batch *batch,
                              const wide_convex_pair *input, wide_patch *local) {
    if (route == ROUTE_BOXES) {
        WIDE(collide_boxes)(input, local);
    } else if (route == ROUTE_CAPSULES) {
        WIDE(collide_capsules)(input, local);
    } else {
        convex_pair pairs[LANES];
        const shape_part *a[LANES], *b[LANES];
        patch patches[LANES];
        lane_indices row = indices_in_row(0, batch->count);
        SCATTER(*input, pairs, row.at);
        for (uint32_t lane = 0; lane < batch->count; lane++) {
            a[lane] = lane_shape(self, batch->pair.proxy_a, lane);
            b[lane] = lane_shape(self, batch->pair.proxy_b, lane);
        }
        WIDE(collide_pairs)((convex_route)route, pairs, a, b, batch->count, patches);
        GATHER(*local, patches, row.at);
    }
}

/* Writes the tasks that advance by `delay` to `again`, and returns how many. */
KERNEL uint32_t requeue(const pair_batch *batch, mask advance, wide gap, wide closing, wide delay, narrow_task *again) {
    uint32_t count = 0, lanes = mask_bits(advance & first_lanes(batch->count));
    if (!lanes)
        return 0;
    wide_task next = batch->task;
    next.least_gap = choose(positive(next.round), next.least_gap, wide_min(gap, splat(0)));
    next.first_closing = choose(positive(next.round), next.first_closing, closing);
    next.time = choose(less(delay, batch->seconds - next.time), wide_min(next.time + delay, splat(batch->seconds)),
                       splat(batch->seconds));
    next.round += 1;
    narrow_task tasks[LANES];
    SCATTER(next, tasks, indices_in_row(0, LANES).at);
    while (lanes)
        again[count++] = tasks[take_lane(&lanes)];
    return count;
}

/* Writes the tasks that must run again to `again`, and returns how many. */
static uint32_t collide_convex_batch(native *self, uint32_t route, pair_batch *batch, const wide_convex_pair *input,
                                     narrow_task *again) {
    wide_patch local;
    world_patch found;
    run_convex_kernel(self, route, batch, input, &local);
    to_world(batch, &local, &found);
    wide left = batch->seconds - batch->task.time, delay;
    mask advance =
        should_advance(batch, route == ROUTE_HULL_CAPSULE || route == ROUTE_GENERAL, &found, local.gap, left, &delay);
    /* A curve that is turning away, and has hardly touched by the step's end, may yet pass; the next step will tell. */
    wide closing = -wv_dot(found.normal, batch->approach);
    mask brushes = equal(left, splat(0)) & less(-BRUSH_DEPTH * batch->graze, local.gap) &
                   less(closing, TURNING_AWAY_SHARE * batch->task.first_closing) &
                   less(ADVANCE_LEAST_CURVED * batch->graze, closing * batch->seconds);
    /* A rim that rolls over a seam grazes the edges on both sides, and must not lose them both. */
    mask standing = invert(advance | brushes | has_bit(local.grazing, 0));
    mask tried = route == ROUTE_GENERAL ? invert(advance | brushes) : standing;
    if (route != ROUTE_CAPSULES &&
        WIDE(mend_seams)(self, route, batch, input, tried & has_point(found.count, 0), &local)) {
        to_world(batch, &local, &found);
        standing = invert(advance | brushes | has_bit(local.grazing, 0));
    }
    guard_middle(batch, positive(batch->pair.lever), &found);
    if (route == ROUTE_HULLS)
        follow_arcs(self, batch, input, left, &found);
    mask kept = comes_near(batch, &found, left) & standing;
    if (any(kept))
        WIDE(keep_manifolds)(self, batch, &found, 0, kept);
    batch->pair.slack = slack_for(batch, route, kept, local.gap);
    batch->pair.state = choose(advance, batch->pair.state, with_manifolds(batch->pair.state, only(kept, splat(1))));
    note_rocking(batch, kept & may_rock(batch, &found));
    SCATTER(batch->pair, self->pairs.items, indices_from_bits(batch->task.pair).at);

    return requeue(batch, advance, local.gap, closing, delay, again);
}

/* Puts each patch in the place of the old manifold that faces most like it, so that it inherits the forces. */
static void place_patches(const native *self, const pair *owner, const patch *patches, uint32_t count,
                          patch *placed[MESH_MANIFOLDS]) {
    quat part_turn = self->geometries.items[owner->proxy_a].turn;
    uint32_t open = PAIR_MANIFOLDS, unplaced = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec3 normal = quat_rotate(part_turn, patches[i].normal);
        float best = SAME_PATCH;
        uint32_t choice = MESH_MANIFOLDS;
        for (uint32_t places = open & owner->state; places;) {
            uint32_t place = take_lane(&places);
            float alignment = vec3_dot(normal, self->manifolds.items[owner->manifold + place].shape.normal);
            choice = alignment > best ? place : choice;
            best = maxf(alignment, best);
        }
        if (choice == MESH_MANIFOLDS) {
            unplaced |= 1u << i;
        } else {
            *placed[choice] = patches[i];
            open &= ~(1u << choice);
        }
    }
    while (unplaced)
        *placed[take_lane(&open)] = patches[take_lane(&unplaced)];
}

/* For the kinds that take only the general route. */
KERNEL mask b_is(const native *self, uint32_t route, const pair_batch *batch, part_kind kind) {
    wide matches = splat(0);
    for (uint32_t lane = 0; route == ROUTE_MESH_GENERAL && lane < LANES; lane++)
        matches[lane] = lane_shape(self, batch->pair.proxy_b, lane)->kind == kind;
    return positive(matches);
}

static void collide_mesh_batch(native *self, uint32_t route, pair_batch *batch, const wide_convex_pair *input) {
    convex_pair poses[LANES];
    patch patches[MESH_MANIFOLDS][LANES];
    lane_indices row = indices_in_row(0, batch->count);
    SCATTER(*input, poses, row.at);
    wvec3 travel = wq_unrotate(batch->part_turn, wv_times(batch->approach, batch->seconds));
    wide margin = batch->margin + batch->task.extra_travel + batch->spin_speed * batch->seconds;
    memset(patches, 0, sizeof patches);
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        const pair *owner = &self->pairs.items[((wide_int)batch->task.pair)[lane]];
        mesh_pair near = {
            .pose = {poses[lane].position, poses[lane].turn}, .travel = wv_lane(&travel, lane), .margin = margin[lane]};
        patch unplaced[MESH_MANIFOLDS], *placed[MESH_MANIFOLDS];
        for (int place = 0; place < MESH_MANIFOLDS; place++)
            placed[place] = &patches[place][lane];
        place_patches(self, owner, unplaced, WIDE(find_mesh_patches)(self, owner, &near, batch->worker, unplaced),
                      placed);
    }
    /* A mesh that moves has no other guard against an impact. One that is part b has no solid middle to guard. */
    wide impact = only(positive(wv_dot(batch->a.velocity, batch->a.velocity)), wv_length(batch->approach));
    mask tumbles = less(GUARDED_TURN * batch->pair.lever, wide_max(batch->own_spin_speed, impact) * batch->seconds) &
                   positive(batch->inner) & invert(b_is(self, route, batch, PART_MESH));
    wide places = splat(0), rocking = splat(0);
    for (int place = 0; place < MESH_MANIFOLDS; place++) {
        wide_patch local;
        world_patch found;
        GATHER(local, patches[place], row.at);
        to_world(batch, &local, &found);
        if (any(tumbles))
            guard_middle(batch, tumbles, &found);
        follow_arcs(self, batch, input, splat(batch->seconds), &found);
        mask kept = comes_near(batch, &found, splat(batch->seconds));
        if (any(kept))
            WIDE(keep_manifolds)(self, batch, &found, place, kept);
        places += only(kept, splat((float)(1 << place)));
        rocking += only(kept & may_rock(batch, &found), splat(1));
    }
    batch->pair.slack =
        choose(b_is(self, route, batch, PART_ROUND), slack_for(batch, route, positive(places), batch->margin),
               slack_for(batch, ROUTE_MESH, positive(places), batch->margin));
    batch->pair.state = with_manifolds(batch->pair.state, places);
    note_rocking(batch, positive(rocking));
    SCATTER(batch->pair, self->pairs.items, indices_from_bits(batch->task.pair).at);
}

void WIDE(collide_tasks)(native *self, uint32_t route, narrow_task *tasks, uint32_t count, const narrow_step *step) {
    while (count) {
        uint32_t again = 0;
        for (uint32_t i = 0; self->accounts && i < count; i++)
            work_note_collision(self, &self->pairs.items[tasks[i].pair], step->worker);
        for (uint32_t first = 0; first < count; first += LANES) {
            pair_batch batch;
            wide_convex_pair input;
            batch.count = count - first < LANES ? count - first : LANES;
            batch.worker = step->worker;
            batch.seconds = step->seconds;
            load_batch(self, route, &tasks[first], step->poses, &batch, &input);
            if (route >= ROUTE_MESH)
                collide_mesh_batch(self, route, &batch, &input);
            else
                again += collide_convex_batch(self, route, &batch, &input, &tasks[again]);
        }
        count = again;
    }
}
