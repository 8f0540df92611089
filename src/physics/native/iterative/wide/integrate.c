/* Moves a group's bodies, a block of them at a time. */
#include "physics/native/iterative/wide/integrate.h"

#include "physics/native/iterative/wide/blocks.h"

/* exp(-x), for x = c t with the damping c. It is 1 over the series of exp(x), which is never negative. */
KERNEL wide damping_factor(wide x) {
    x = wide_min(x, splat(MOST_DAMPING));
    return 1 / (1 + x * (1 + x * (0.5f + x * (1.0f / 6))));
}

/* By Cramer's rule. */
KERNEL wvec3 solve3(wmat3 m, wvec3 wanted) {
    wvec3 yz = wv_cross(m.y, m.z);
    wvec3 scaled = {wv_dot(wanted, yz), wv_dot(wanted, wv_cross(m.z, m.x)), wv_dot(wanted, wv_cross(m.x, m.y))};
    wide determinant = wv_dot(m.x, yz);
    return wv_scale(scaled, wide_sign(determinant) * inverse_or_zero(wide_abs(determinant)));
}

/* The spin, in the body's frame, about which a free body turns in this step: Euler's equations by the implicit midpoint
 * rule, I (w - start) + t/2 w x I w = 0, solved by Newton's method. The spin at the step's end is 2 w - start, with the
 * same energy and the same length of momentum. With t/2 = tan(angle/2) / |w| the momentum turns within the body by just
 * the angle that the body turns through, so in the world it stays as it was. */
KERNEL wvec3 midpoint_spin(wsym3 inertia, wvec3 start, float seconds) {
    wmat3 m = ws_columns(ws_scale(inertia, inverse_or_zero(ws_trace(inertia))));
    wvec3 w = start;
    wide zero = splat(0);
    for (int round = 0; round < GYROSCOPIC_ROUNDS; round++) {
        wide half = 0.5f * seconds * tan_ratio(wv_dot(w, w) * (0.25f * seconds * seconds));
        wvec3 momentum = wm_apply(m, w), l = wv_scale(momentum, half), u = wv_scale(w, half);
        wmat3 slope = {wv_add(wv_add(m.x, wv_cross(u, m.x)), (wvec3){zero, -l.z, l.y}),
                       wv_add(wv_add(m.y, wv_cross(u, m.y)), (wvec3){l.z, zero, -l.x}),
                       wv_add(wv_add(m.z, wv_cross(u, m.z)), (wvec3){-l.y, l.x, zero})};
        w = wv_sub(w, solve3(slope, wv_add(wm_apply(m, wv_sub(w, start)), wv_cross(u, momentum))));
    }
    /* A body that turns most of a turn in a step may defeat the method; it then keeps its axis, and gains nothing. */
    wvec3 end = wv_sub(wv_add(w, w), start);
    return wv_choose(at_most(wv_dot(end, wm_apply(m, end)), GYROSCOPIC_GAIN * wv_dot(start, wm_apply(m, start))), w,
                     start);
}

/* A ball or a cube has one moment about every axis, to within rounding, and so cannot tumble. */
KERNEL mask is_anisotropic(wsym3 inertia) {
    wvec3 d = inertia.diagonal, off = wv_abs(inertia.off);
    return less(ISOTROPY_ROUNDING * d.x, wide_abs(d.x - d.y) + wide_abs(d.x - d.z) + off.x + off.y + off.z);
}

/* A light link under great tension swings sideways faster than a sub-step can follow. Adding the sub-step squared times
 * its joints' forces times their levers to its inertia keeps it stable (geometric stiffness: Tournier 2015, Andrews
 * 2017). Only what its own inertia does not cover is added, so ordinary bodies are untouched. */
KERNEL wsym3 inverse_world_inertia(wsym3 inertia, wmat3 turn, wvec3 free, wide stiffening) {
    inertia = ws_add_identity(inertia, positive_part(stiffening - OWN_INERTIA_SHARE * ws_trace(inertia)));
    wsym3 world = ws_between(inertia, wm_transposed(turn));
    wide trace = ws_trace(world);
    wvec3 pairs = {free.y * free.z, free.x * free.z, free.x * free.y};
    wvec3 filler = wv_scale(wv_sub(wv_splat(vec3_splat(1)), free), trace);
    wsym3 inverse = ws_inverse((wsym3){wv_add(wv_mul(world.diagonal, free), filler), wv_mul(world.off, pairs)});
    return (wsym3){wv_mul(inverse.diagonal, free), wv_mul(inverse.off, pairs)};
}

static void start_block(solver *work, uint32_t index) {
    const native *self = work->self;
    prefetch_records(work, index);
    body_block *block = &work->blocks[index];
    wide_pose pose;
    wide_mass mass;
    wide tension, held;
    GATHER(pose, self->poses.items, &work->space->bodies.items[index * LANES]);
    GATHER(mass, self->masses.items, &work->space->bodies.items[index * LANES]);
    load_uses(work, index, &tension, &held);
    wvec3 free = freedom(&mass, 0), free_turn = freedom(&mass, 3);
    wmat3 turn = wm_from_quat(pose.turn);
    wsym3 inertia = {mass.moments, mass.products};
    wide stiffening = tension * (work->substep * work->substep);
    wsym3 inverse = inverse_world_inertia(inertia, turn, free_turn, stiffening);
    wvec3 acceleration = wv_mul(
        free, wv_add_scaled(wv_scale(mass.force, mass.inverse_mass), wv_splat(self->gravity), mass.gravity_scale));
    wide_inertia result = {.linear = wv_scale(free, mass.inverse_mass),
                           .moments = inverse.diagonal,
                           .products = inverse.off,
                           .fall = wv_only(less(held, splat(2)), acceleration),
                           .crowded = positive_part(held - 1)};
    SCATTER(result, work->inertias, block_slots(index).at);

    wvec3 spin = wv_scale(pose.spin, damping_factor(mass.angular_damping * self->seconds));
    wvec3 local = wm_apply_transposed(turn, spin);
    mask tumbles = positive(free_turn.x * free_turn.y * free_turn.z) &
                   less(splat(LEAST_SQUARED_SPIN), wv_dot(local, local)) & is_anisotropic(inertia);
    block->tumble = wv_zero();
    if (any(tumbles))
        block->tumble = wv_only(tumbles, wv_sub(midpoint_spin(inertia, local, self->seconds), local));
    block->velocity_delta = wv_limit(wv_times(acceleration, work->substep), splat(MOST_SPEED));
    block->spin_delta = wv_limit(wv_times(ws_apply(inverse, mass.torque), work->substep), splat(MOST_SPIN));
    block->free =
        wv_add_scaled(block->velocity_delta, pose.velocity, damping_factor(mass.linear_damping * self->seconds));
    block->free_spin = wv_add(wv_add(spin, wm_apply(turn, block->tumble)), block->spin_delta);
    wide_state state = {.velocity = block->free, .spin = block->free_spin, .turn = wq_identity()};
    SCATTER(state, work->states, block_slots(index).at);
}

void WIDE(start_bodies)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t index = begin; index < end; index++)
        start_block(context, index);
}

/* Symplectic Euler: x += h v, and then v += h F / m for the next sub-step. With `warm`, what the constraints have just
 * added to v is added again. */
KERNEL void advance_blocks(solver *work, uint32_t begin, uint32_t end, bool last, bool warm) {
    wide substep = splat(work->substep);
    for (uint32_t index = begin; index < end; index++) {
        body_block *block = &work->blocks[index];
        lane_indices slots = block_slots(index);
        wide_state state;
        GATHER(state, work->states, slots.at);
        state.velocity = within(state.velocity, MOST_SOLVER_SPEED);
        state.spin = within(state.spin, MOST_SOLVER_SPIN);
        state.moved = wv_add_scaled(state.moved, state.velocity, substep);
        state.turned = wv_add_scaled(state.turned, state.spin, substep);
        state.turn = wq_turn(state.turn, wv_scale(state.spin, substep));
        if (!last) {
            wvec3 by_constraints = wv_sub(state.velocity, block->free), spun = wv_sub(state.spin, block->free_spin);
            block->free = wv_add(state.velocity, block->velocity_delta);
            block->free_spin = wv_add(state.spin, block->spin_delta);
            state.velocity = warm ? wv_add(block->free, by_constraints) : block->free;
            state.spin = warm ? wv_add(block->free_spin, spun) : block->free_spin;
        }
        SCATTER(state, work->states, slots.at);
    }
}

void WIDE(advance_bodies)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    advance_blocks(context, begin, end, false, true);
}

void WIDE(advance_bodies_afresh)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    advance_blocks(context, begin, end, false, false);
}

void WIDE(advance_bodies_last)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    advance_blocks(context, begin, end, true, false);
}

void WIDE(set_velocities_aside)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    solver *work = context;
    for (uint32_t index = begin; index < end; index++) {
        lane_indices slots = block_slots(index);
        wide_state state;
        gather_fields(&state, 8, work->states, sizeof *work->states, slots.at);
        work->blocks[index].kept = state.velocity;
        work->blocks[index].kept_spin = state.spin;
        state.velocity = state.spin = wv_zero();
        scatter_fields(&state, 8, work->states, sizeof *work->states, slots.at);
    }
}
