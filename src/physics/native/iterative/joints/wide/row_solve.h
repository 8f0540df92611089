/* What point joints and general ones share: solving one row, and the forces that it leaves for the next step. */
#ifndef SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_ROW_SOLVE_H
#define SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_ROW_SOLVE_H

#include "physics/native/iterative/wide/soft.h"

typedef struct joint_bodies {
    wide_state a, b;
} joint_bodies;

/* NOLINTBEGIN(bugprone-macro-parentheses): `row` is declared */
#define FOR_EACH_ROW(row, batch) \
    for (row_lanes *row = (batch)->rows; (row) < (batch)->rows + (batch)->row_count; (row)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A lock or a limit. */
KERNEL bool is_rigid(const row_lanes *row) { return row->kind >= ROW_LOW; }
KERNEL mask is_one_sided(const row_lanes *row) { return equal(row->least, splat(0)); }

/* Springs act only in the sub-steps, and motors take no part in recovery. */
KERNEL bool takes_part(const row_lanes *row, solver_pass pass) {
    return pass == PASS_RELAX ? row->kind != ROW_SPRING : pass != PASS_RECOVER || is_rigid(row);
}

/* From a's anchor to b's, before the bodies have moved. */
KERNEL wvec3 anchors_apart(const joint_batch *batch) {
    return wv_add(batch->centers_apart, wv_sub(batch->arm_b, batch->arm_a));
}

/* Returns the way from a's anchor to b's. */
KERNEL wvec3 turn_arms(joint_batch *batch, const joint_bodies *on) {
    batch->arm_a = wq_rotate(on->a.turn, batch->a.arm);
    batch->arm_b = wq_rotate(on->b.turn, batch->b.arm);
    return wv_add(anchors_apart(batch), wv_sub(on->b.moved, on->a.moved));
}

/* How far b has turned from a since the last call. */
KERNEL wvec3 turned_lately(joint_batch *batch, const joint_bodies *on) {
    wvec3 before = batch->turned;
    batch->turned = wv_sub(on->b.turned, on->a.turned);
    return wv_sub(batch->turned, before);
}

/* Sets the terms of solve_row for a sub-step h. The row has the error C, the speed u and the response R = 1 / m.
 *
 * A lock or a limit is the soft constraint of soft.h. A motor is rigid, and aims for its own speed u0. A spring is
 * integrated by backward Euler, so its impulse at the new speed is -h (k (C + h u) + c (u - u0)). With D = h (c + h k),
 * that is
 *
 *     p' = (D R p - D u - h (k C - c u0)) / (1 + D R). */
KERNEL void set_row_bias(const solver *work, row_lanes *row, wide error) {
    if (is_rigid(row)) {
        error -= row->excess;
        row->bias_impulse =
            row->mass * choose(is_one_sided(row), one_sided_bias(work, error, splat(work->tuning.joint_baumgarte)),
                               joint_bias(work, error));
        row->impulse_scale = splat(1 - work->tuning.decay);
    } else if (row->kind == ROW_MOTOR) {
        row->bias_impulse = -row->mass * row->speed;
        row->impulse_scale = splat(1);
    } else {
        float h = work->substep;
        wide drag = h * (row->damping + h * row->stiffness), share = 1 / (1 + drag * row->response);
        row->mass = drag * share;
        row->impulse_scale = drag * row->response * share;
        row->bias_impulse = (h * row->stiffness * error - h * row->damping * row->speed) * share;
    }
}

/* After the sub-steps a row is rigid and has no Baumgarte bias. An open limit may still close its gap, and recovery
 * takes out RECOVERY_SHARE of the excess error. */
KERNEL void set_final_row_bias(const solver *work, row_lanes *row, wide error, solver_pass pass) {
    float rate = 1 / (pass == PASS_RELAX ? work->substep : work->self->seconds);
    wide margin = only(is_one_sided(row), positive_part(error) * rate);
    if (pass == PASS_RECOVER) {
        margin += (row->excess - wide_clamp(row->excess, splat(-RECOVERY_SLOP), splat(RECOVERY_SLOP))) *
                  (RECOVERY_SHARE * rate);
        row->impulse = splat(0);
    }
    row->bias_impulse = row->mass * (is_rigid(row) ? margin : -row->speed);
    row->impulse_scale = splat(1);
}

/* p' = clamp(impulse_scale p - bias_impulse - mass u, least, most). Returns p' - p. */
KERNEL wide solve_row(row_lanes *row, wide speed) {
    wide old = row->impulse;
    row->impulse = wide_clamp(row->impulse_scale * old - row->bias_impulse - row->mass * speed, row->least, row->most);
    return row->impulse - old;
}

/* explained_error, for a joint. */
KERNEL wide stretched_error(const solver *work, wide speed) {
    return explained_error(work, speed, splat(work->tuning.decay / work->tuning.joint_baumgarte));
}

/* Decides how much of a row's error is a spring that `speed` has stretched. Returns the lanes that need recovery. */
KERNEL mask split_error(const solver *work, row_lanes *row, wide error, wide speed) {
    wide deflection = stretched_error(work, wide_abs(speed));
    row->excess = is_rigid(row)
                      ? error - wide_clamp(error, -deflection, choose(is_one_sided(row), splat(HUGE_FLOAT), deflection))
                      : splat(0);
    return less(splat(RECOVERY_SLOP), wide_abs(row->excess));
}

/* The warm start is the last sub-step's, before the step is relaxed. Adds the rows' load to `forces`. */
KERNEL void store_row_forces(const solver *work, const joint_batch *batch, wide_joint_forces *forces) {
    if (!batch->row_count)
        return;
    /* A torque counts as a force at the end of the longer arm, so that a bent joint's error is a length too. */
    wide arms = wide_max(wv_dot(batch->a.arm, batch->a.arm), wv_dot(batch->b.arm, batch->b.arm));
    wide per_lever = 1 / wide_sqrt(wide_max(arms, splat(LEAST_SQUARED_ARM)));
    FOR_EACH_ROW (row, batch) {
        wide force = clamp_force(row->impulse * work->rate);
        forces->strain += force * force * row->response;
        forces->load += row->linear ? wide_abs(force) : wide_abs(force) * per_lever;
        for (uint32_t lane = 0; lane < batch->count; lane++)
            if (row->slots.at[lane] < JOINT_MOST_ROWS)
                work->self->joints.items[batch->items.at[lane]].row_forces[row->slots.at[lane]] = force[lane];
    }
}

/* Call once the totals hold every sub-step. */
KERNEL void store_loads(const solver *work, const joint_batch *batch, wide_joint_forces *forces) {
    forces->strain = wide_clamp(forces->strain, splat(0), splat(MOST_STRAIN));
    forces->force = wv_clamp_force(wv_times(batch->total, 1 / work->self->seconds));
    forces->torque = wv_clamp_force(wv_times(batch->total_twist, 1 / work->self->seconds));
    wide size = wv_length(forces->force);
    forces->tension_a = size * wv_length(batch->a.arm);
    forces->tension_b = size * wv_length(batch->b.arm);
    SCATTER_MEMBER(*forces, work->self->joint_cores.items, forces, batch->items.at);
}

KERNEL void load_joined(const solver *work, const joint_batch *batch, solver_pass pass, joint_bodies *on) {
    load_state(work, &batch->a, pass, &on->a);
    load_state(work, &batch->b, pass, &on->b);
}

KERNEL void store_joined(const solver *work, const joint_batch *batch, const joint_bodies *on) {
    store_velocities(work, &batch->a, &on->a);
    store_velocities(work, &batch->b, &on->b);
}

#endif
