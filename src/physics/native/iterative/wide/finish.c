/* Works out what a step has made of a group's bodies, a block of them at a time. */
#include "physics/native/iterative/wide/finish.h"

#include "physics/native/bodies/wide/commit.h"
#include "physics/native/iterative/wide/blocks.h"

/* Moves the bodies by the recovery's velocities, and gives them back their own. Returns how fast it moved them. */
KERNEL wide recover(const solver *work, const body_block *block, wide radius, wide_state *state) {
    wvec3 push = wv_limit(within(state->velocity, MOST_SPEED), splat(RECOVERY_SPEED));
    wvec3 twist = wv_limit(within(state->spin, MOST_SPIN), RECOVERY_SPEED * inverse_or_zero(radius));
    wide speed = wv_length(push) + wv_length(twist) * radius;
    state->moved = wv_add_scaled(state->moved, push, splat(work->self->seconds));
    state->turn = wq_choose(positive(speed), wq_turn(state->turn, wv_times(twist, work->self->seconds)), state->turn);
    state->velocity = block->kept;
    state->spin = block->kept_spin;
    return speed;
}

KERNEL wvec3 unlocked(wvec3 a, wide locked, int first_bit) {
    return (wvec3){only(invert(has_bit(locked, first_bit)), a.x), only(invert(has_bit(locked, first_bit + 1)), a.y),
                   only(invert(has_bit(locked, first_bit + 2)), a.z)};
}

/* An impulse that has overflowed moves even a body with no inverse mass. */
KERNEL void hold_locked_axes(wide locked, wide_state *state) {
    mask upright = has_bit(locked, 3) & has_bit(locked, 4) & has_bit(locked, 5);
    state->velocity = unlocked(state->velocity, locked, 0);
    state->moved = unlocked(state->moved, locked, 0);
    state->spin = unlocked(state->spin, locked, 3);
    state->turn = wq_choose(upright, wq_identity(), state->turn);
}

/* The solver's spin w stands for the angular momentum L = I0 w, by the inertia I0 of the step's start. The body ends
 * with the spin I1^-1 L, by its inertia at the end. That is scaled down if it has more energy than `carried`, which is
 * w turned with the body. */
KERNEL wvec3 spin_of_momentum(const body_ending *bodies, wvec3 spin, wvec3 tumble, wvec3 carried) {
    wsym3 inertia = {bodies->mass.moments, bodies->mass.products};
    inertia = ws_scale(inertia, inverse_or_zero(ws_trace(inertia)));
    wquat from = bodies->pose.turn, to = bodies->result.turn;
    wvec3 momentum = wq_unrotate(to, wq_rotate(from, ws_apply(inertia, wv_sub(wq_unrotate(from, spin), tumble))));
    wvec3 kept = ws_apply(ws_inverse(inertia), momentum), own = wq_unrotate(to, carried);
    wide share = wv_dot(own, ws_apply(inertia, own)) * inverse_or_zero(wv_dot(kept, momentum));
    return wq_rotate(to, wv_scale(kept, wide_sqrt(wide_clamp(share, splat(0), splat(1)))));
}

/* As a ball or a cube is. Its spin is its momentum. */
KERNEL mask is_isotropic(const wide_mass *mass) {
    return equal(mass->moments.x, mass->moments.y) & equal(mass->moments.x, mass->moments.z) &
           equal(wv_dot(mass->products, mass->products), splat(0));
}

KERNEL void finish_lanes(const solver *work, uint32_t index, body_ending *bodies) {
    const native *self = work->self;
    const body_block *block = &work->blocks[index];
    wide_result *result = &bodies->result;
    wide_state state;
    GATHER(state, work->states, block_slots(index).at);
    wide tension;
    load_uses(work, index, &tension, &result->held);
    result->pushed = work->overlapping ? recover(work, block, bodies->mass.radius, &state) : splat(0);
    hold_locked_axes(bodies->mass.locked, &state);
    wvec3 deflected = wv_sub(state.velocity, block->free);
    mask flies = less(result->held, splat(2)) & equal(wv_dot(deflected, deflected), splat(0));
    /* Sub-steps move a body by its velocity at their end. In free flight the mean is exact. */
    result->travel = wv_sub_scaled(state.moved, block->velocity_delta, only(flies, splat(0.5f * self->seconds)));
    result->velocity = state.velocity;
    result->angle = 2 * wv_length(wq_axis(state.turn));
    result->turn =
        wq_choose(positive(result->angle), wq_unit(wq_mul(state.turn, bodies->pose.turn)), bodies->pose.turn);
    /* A spin that turns with the body keeps the energy that the solver gave it. */
    wvec3 spin = within(state.spin, MOST_SOLVER_SPIN), free_turn = freedom(&bodies->mass, 3);
    wvec3 carried = wv_add(wq_rotate(state.turn, spin), wq_rotate(result->turn, block->tumble));
    mask twisted = (positive(result->held) | positive(wv_dot(block->spin_delta, block->spin_delta))) &
                   less(splat(LEAST_TURN), result->angle);
    mask anisotropic = twisted & invert(is_isotropic(&bodies->mass));
    if (any(anisotropic))
        carried = wv_choose(anisotropic, spin_of_momentum(bodies, spin, block->tumble, carried), carried);
    carried = wv_choose(twisted & invert(anisotropic), spin, carried);
    result->spin = wv_choose(positive(free_turn.x * free_turn.y * free_turn.z), carried, spin);
}

static void store_results(const native *self, const body_ending *bodies) {
    body_result results[LANES];
    SCATTER(bodies->result, results, indices_in_row(0, LANES).at);
    for (uint32_t lane = 0; lane < bodies->count; lane++)
        self->results.items[bodies->ids.at[lane]] = results[lane];
}

/* Parts are found through their bodies, so the bodies are asked for a run earlier. */
PREFETCHER prefetch_for_commit(const solver *work, uint32_t index) {
    const native *self = work->self;
    const index_array *ids = &work->space->bodies;
    for (uint32_t i = index * LANES + BODIES_AHEAD;
         i < (index + 1) * LANES + BODIES_AHEAD && i + BODIES_AHEAD < ids->count; i++) {
        uint32_t later = ids->items[i + BODIES_AHEAD], proxy_id = self->bodies.items[ids->items[i]].first_proxy;
        __builtin_prefetch(&self->efforts.items[later], 1);
        __builtin_prefetch(&self->bodies.items[later], 1);
        __builtin_prefetch(&self->bodies.items[later].first_proxy, 1);
        __builtin_prefetch(&self->geometries.items[proxy_id]);
        __builtin_prefetch(&self->parts.items[proxy_id].next);
        __builtin_prefetch(&self->broad.proxies.items[proxy_id]);
    }
}

void WIDE(finish_bodies)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    solver *work = context;
    native *self = work->self;
    for (uint32_t index = begin; index < end; index++) {
        body_ending bodies;
        bodies.result = (wide_result){.speed = splat(0)};
        prefetch_records(work, index);
        prefetch_for_commit(work, index);
        ending_start(self, work->solved->first_body + index * LANES, work->solved->body_count - index * LANES, &bodies);
        finish_lanes(work, index, &bodies);
        if (group_stores_results(work->solved))
            store_results(self, &bodies);
        else
            WIDE(commit_bodies)(self, &bodies);
    }
}
