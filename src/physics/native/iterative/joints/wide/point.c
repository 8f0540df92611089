/* The passes over joints whose anchors stay together: balls, hinges, welds and the like.
 *
 * The point constraint is C = (xb + rb) - (xa + ra) = 0, for the centres x and the arms r. Such a joint sees only the
 * anchors' relative velocity and the bodies' relative spin, and answers with an impulse at the point and an angular
 * one, its twist. It is solved in those terms (point_mass.h), so the bodies are touched once, whatever its rows. */
#include "physics/native/iterative/joints/wide/point.h"

#include "physics/native/iterative/joints/wide/point_mass.h"
#include "physics/native/iterative/joints/wide/prepare.h"

/* What one batch hands from phase to phase. */
typedef struct tile_state {
    joint_bodies on;
    wvec3 parting; /* the anchors' relative velocity, with the bias */
    wvec3 decay;
    wvec3 point_impulse, twist; /* the changes that are still to be applied */
} tile_state;

/* 1/s^2: k / m = B / (d h^2), as in soft.h. */
KERNEL float squared_frequency(const solver *work) {
    return work->tuning.joint_baumgarte / work->tuning.decay * work->rate * work->rate;
}

KERNEL void apply(const joint_batch *batch, joint_bodies *on, wvec3 point_impulse, wvec3 twist) {
    joint_impulse impulse = {point_impulse, wv_cross(batch->arm_a, point_impulse),
                             wv_cross(batch->arm_b, point_impulse)};
    if (batch->row_count) {
        impulse.on_a = wv_add(impulse.on_a, twist);
        impulse.on_b = wv_add(impulse.on_b, twist);
    }
    apply_impulse(&batch->a, &on->a, &batch->b, &on->b, impulse);
}

/* Turns the rows with body a, and brings their errors and their twist up to date. */
KERNEL void aim_rows(joint_batch *batch, const joint_bodies *on) {
    wvec3 lately = turned_lately(batch, on), twist = wv_zero();
    wmat3 turn = wm_from_quat(on->a.turn);
    FOR_EACH_ROW (row, batch) {
        row->axis = wm_apply(turn, row->start_axis);
        row->error += wv_dot(row->axis, lately);
        twist = wv_add_scaled(twist, row->axis, row->impulse);
    }
    batch->twist = twist;
}

/* Integration has applied the impulses along the old arms and axes, so each body gets the difference. */
KERNEL void open_joint(const solver *work, joint_batch *batch, joint_bodies *on) {
    wvec3 old_a = batch->arm_a, old_b = batch->arm_b, error = wv_sub(turn_arms(batch, on), batch->excess);
    batch->bias = (wvec3){joint_bias(work, error.x), joint_bias(work, error.y), joint_bias(work, error.z)};
    batch->total = wv_add(batch->total, batch->point_impulse);
    wvec3 on_a = wv_cross(wv_sub(batch->arm_a, old_a), batch->point_impulse);
    wvec3 on_b = wv_cross(wv_sub(batch->arm_b, old_b), batch->point_impulse);
    if (batch->row_count) {
        wvec3 old = batch->twist;
        batch->total_twist = wv_add(batch->total_twist, old);
        aim_rows(batch, on);
        on_a = wv_add(on_a, wv_sub(batch->twist, old));
        on_b = wv_add(on_b, wv_sub(batch->twist, old));
    }
    on->a.spin = wv_sub(on->a.spin, ws_apply(batch->a.inverse_inertia, on_a));
    on->b.spin = wv_add(on->b.spin, ws_apply(batch->b.inverse_inertia, on_b));
    refresh_stale_masses(batch);
    FOR_EACH_ROW (row, batch)
        set_row_bias(work, row, row->error);
}

/* The soft constraint of soft.h in three dimensions. The impulse changes by -M (u + bias) - d P0, for the anchors'
 * relative velocity u = (vb + wb x rb) - (va + wa x ra), and the point's own impulse P0. */
KERNEL void solve_point_constraint(const joint_batch *batch, float decay, tile_state *state) {
    const joint_bodies *on = &state->on;
    state->parting = wv_add(point_velocity(&on->a, batch->arm_a, &on->b, batch->arm_b), batch->bias);
    state->decay = wv_times(own_point_impulse(batch), decay);
    state->point_impulse = wv_neg(wv_add(ws_apply(batch->point_mass, state->parting), state->decay));
    state->twist = wv_zero();
}

/* Solving the point constraint has changed a row's speed by c . (-M parting - decay) = p . parting - c . decay, with
 * the symbols of point_mass.h. A rigid row does not answer the decay: that keeps the joint's compliance symmetric, so
 * it cannot feed a vibration. */
KERNEL void solve_rows(joint_batch *batch, solver_pass pass, tile_state *state) {
    wvec3 spin = wv_sub(state->on.b.spin, state->on.a.spin), point_impulse = state->point_impulse, twist = wv_zero();
    FOR_EACH_ROW (row, batch) {
        if (!takes_part(row, pass))
            continue;
        wide speed = wv_dot(row->axis, spin) + wv_dot(row->point_change, state->parting);
        wide change = solve_row(row, is_rigid(row) ? speed : speed - wv_dot(row->point_coupling, state->decay));
        point_impulse = wv_add_scaled(point_impulse, row->point_change, change);
        twist = wv_add_scaled(twist, row->axis, change);
        if (row + 1 < batch->rows + batch->row_count)
            spin = wv_add_scaled(spin, row->spin_change, change);
    }
    state->point_impulse = point_impulse;
    state->twist = twist;
    batch->twist = wv_add(batch->twist, twist);
}

KERNEL void solve_tile(const solver *work, joint_batch *batches, tile_state *states, uint32_t count, solver_pass pass) {
    for (uint32_t i = 0; i < count; i++)
        solve_point_constraint(&batches[i], pass == PASS_OPEN || pass == PASS_CLOSE ? work->tuning.decay : 0,
                               &states[i]);
    for (uint32_t i = 0; i < count; i++)
        if (batches[i].row_count)
            solve_rows(&batches[i], pass, &states[i]);
    for (uint32_t i = 0; i < count; i++) {
        batches[i].point_impulse = wv_add(batches[i].point_impulse, states[i].point_impulse);
        apply(&batches[i], &states[i].on, states[i].point_impulse, states[i].twist);
        store_joined(work, &batches[i], &states[i].on);
    }
}

static void iterate_joints(const solver *work, joint_batch *batches, uint32_t count, bool opens) {
    tile_state states[TILE];
    for (uint32_t i = 0; i < count; i++)
        if (opens)
            load_joined(work, &batches[i], PASS_OPEN, &states[i].on);
        else
            load_joined(work, &batches[i], PASS_CLOSE, &states[i].on);
    for (uint32_t i = 0; opens && i < count; i++)
        open_joint(work, &batches[i], &states[i].on);
    solve_tile(work, batches, states, count, PASS_CLOSE);
}

/* Decides how much of each error is a stretched spring. The totals take each sub-step's impulse when the next begins,
 * so they start at minus the warm start. */
KERNEL void start_joint(solver *work, joint_batch *batch, wide stretch) {
    batch->twist = wv_zero();
    FOR_EACH_ROW (row, batch) {
        row->axis = row->start_axis;
        batch->twist = wv_add_scaled(batch->twist, row->axis, row->impulse);
    }
    wsym3 response = refresh_masses(batch);
    wvec3 own = own_point_impulse(batch), apart = anchors_apart(batch);
    wide deflection = wide_max(stretched_error(work, wv_length(ws_apply(response, own))),
                               stretch * (STRETCH_ALLOWANCE / squared_frequency(work)));
    batch->excess = wv_sub(apart, wv_limit(apart, deflection));
    mask far = less(splat(RECOVERY_SLOP * RECOVERY_SLOP), wv_dot(batch->excess, batch->excess));
    FOR_EACH_ROW (row, batch)
        far |= split_error(work, row, row->error, row->response * row->impulse + wv_dot(row->point_coupling, own));
    ask_for_recovery(work, far);
    batch->total = wv_neg(batch->point_impulse);
    batch->total_twist = wv_neg(batch->twist);
}

static void warm_tile(solver *work, uint32_t first, uint32_t count, bool starts) {
    joint_batch *batches = &work->joints[first];
    wide stretches[TILE];
    for (uint32_t i = 0; starts && i < count; i++)
        stretches[i] = WIDE(prepare_joints)(work, &batches[i], work->space->spans[JOINTS].items[first + i]);
    for (uint32_t i = 0; starts && i < count; i++)
        start_joint(work, &batches[i], stretches[i]);
    for (uint32_t i = 0; i < count; i++) {
        joint_bodies on;
        load_joined(work, &batches[i], PASS_WARM, &on);
        apply(&batches[i], &on, batches[i].point_impulse, batches[i].twist);
        store_joined(work, &batches[i], &on);
    }
}

/* The warm start is the last sub-step's, before the step is relaxed. */
KERNEL void begin_relaxing(const solver *work, joint_batch *batch, const joint_bodies *on, wide_joint_forces *forces) {
    for (int lane = 0; lane < LANES; lane++)
        __builtin_prefetch(&work->self->joint_cores.items[batch->items.at[lane]].forces, 1),
            __builtin_prefetch(&work->self->joint_cores.items[batch->items.at[lane]].forces.strain, 1);
    wvec3 error = wv_sub(turn_arms(batch, on), batch->excess);
    if (batch->row_count)
        aim_rows(batch, on);
    wsym3 response = refresh_masses(batch);
    wvec3 own = wv_clamp_force(wv_times(own_point_impulse(batch), work->rate));
    *forces = (wide_joint_forces){.point_force = wv_clamp_force(wv_times(batch->point_impulse, work->rate)),
                                  .strain = wv_dot(own, ws_apply(response, own)),
                                  .stretch = clamp_force(wv_length(error) * squared_frequency(work))};
    forces->load = wv_length(forces->point_force);
    store_row_forces(work, batch, forces);
    batch->bias = wv_zero();
}

/* No body has moved since the step was relaxed, so recovery has nothing to measure. */
static void finish_tile(const solver *work, joint_batch *batches, uint32_t count, solver_pass pass) {
    tile_state states[TILE];
    wide_joint_forces forces[TILE];
    for (uint32_t i = 0; i < count; i++) {
        joint_batch *batch = &batches[i];
        if (pass == PASS_RELAX) {
            load_joined(work, batch, PASS_RELAX, &states[i].on);
            begin_relaxing(work, batch, &states[i].on, &forces[i]);
        } else {
            load_joined(work, batch, PASS_CLOSE, &states[i].on);
            batch->bias = wv_times(wv_sub(batch->excess, wv_limit(batch->excess, splat(RECOVERY_SLOP))),
                                   RECOVERY_SHARE / work->self->seconds);
        }
        FOR_EACH_ROW (row, batch)
            if (takes_part(row, pass))
                set_final_row_bias(work, row, row->error, pass);
    }
    solve_tile(work, batches, states, count, pass);
    for (uint32_t i = 0; pass == PASS_RELAX && i < count; i++) {
        batches[i].total = wv_add(batches[i].total, batches[i].point_impulse);
        batches[i].total_twist = wv_add(batches[i].total_twist, batches[i].twist);
        store_loads(work, &batches[i], &forces[i]);
    }
}

void WIDE(solve_point_joints)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const stage_job *job = context;
    solver *work = job->work;
    for (uint32_t index = job->first + begin, last = job->first + end; index < last; index += TILE) {
        uint32_t count = last - index < TILE ? last - index : TILE;
        if (job->pass == PASS_OPEN || job->pass == PASS_CLOSE)
            iterate_joints(work, &work->joints[index], count, job->pass == PASS_OPEN);
        else if (job->pass == PASS_START || job->pass == PASS_WARM)
            warm_tile(work, index, count, job->pass == PASS_START);
        else
            finish_tile(work, &work->joints[index], count, job->pass);
    }
}
