/* The passes over joints whose anchors may part: sliders, ropes, springs and the like. Each is a list of rows.
 *
 * Arms and axes turn with the bodies from one sub-step to the next. Integration has applied the old impulses along the
 * old directions, so each sub-step starts by applying the difference. */
#include "physics/native/iterative/joints/wide/general.h"

#include "physics/native/iterative/joints/wide/prepare.h"
#include "physics/native/iterative/joints/wide/row_solve.h"

KERNEL joint_impulse no_impulse(void) { return (joint_impulse){wv_zero(), wv_zero(), wv_zero()}; }

KERNEL joint_impulse add_scaled(joint_impulse sum, joint_impulse added, wide scale) {
    return (joint_impulse){wv_add_scaled(sum.linear, added.linear, scale), wv_add_scaled(sum.on_a, added.on_a, scale),
                           wv_add_scaled(sum.on_b, added.on_b, scale)};
}

/* Turns the row's axis n with body a, sets its Jacobian, and returns its error. An angular row has the speed n . (wb -
 * wa). A linear one acts at b's anchor on both bodies, which accounts for the turning of n. For the way d between the
 * anchors, it has the speed
 *
 *     n . (vb - va) + (rb x n) . wb - ((ra + d) x n) . wa. */
KERNEL wide aim_row(const joint_batch *batch, row_lanes *row, wmat3 turn, wvec3 apart, wvec3 turned) {
    wvec3 axis = wm_apply(turn, row->start_axis);
    if (!row->linear) {
        row->unit = (joint_impulse){wv_zero(), axis, axis};
        return row->error += wv_dot(axis, turned);
    }
    if (any(batch->radial))
        axis = wv_choose(batch->radial, wv_scale(wv_unit_or(apart, turn.y), row->start_axis.x), axis);
    row->unit = (joint_impulse){axis, wv_cross(wv_add(batch->arm_a, apart), axis), wv_cross(batch->arm_b, axis)};
    return row->error + wv_dot(axis, apart);
}

/* m = 1 / (J M^-1 J^T). */
KERNEL void find_row_mass(const joint_batch *batch, row_lanes *row) {
    const joint_impulse *unit = &row->unit;
    row->response =
        positive_part(wv_dot(ws_apply(batch->a.inverse_inertia, unit->on_a), unit->on_a) +
                      wv_dot(ws_apply(batch->b.inverse_inertia, unit->on_b), unit->on_b) +
                      wv_dot(unit->linear, wv_mul(unit->linear, wv_add(batch->a.inverse_mass, batch->b.inverse_mass))));
    row->mass = inverse_or_zero(row->response);
}

static void measure(solver *work, joint_batch *batch, const joint_bodies *on, solver_pass pass) {
    wvec3 apart = turn_arms(batch, on), lately = turned_lately(batch, on);
    wmat3 turn = wm_from_quat(on->a.turn);
    FOR_EACH_ROW (row, batch) {
        wide error = aim_row(batch, row, turn, apart, lately);
        find_row_mass(batch, row);
        if (pass == PASS_START)
            ask_for_recovery(work, split_error(work, row, error, row->response * row->impulse));
        else if (pass == PASS_OPEN)
            set_row_bias(work, row, error);
        else if (takes_part(row, pass))
            set_final_row_bias(work, row, error, pass);
    }
}

KERNEL void apply(joint_batch *batch, joint_bodies *on, joint_impulse impulse) {
    apply_impulse(&batch->a, &on->a, &batch->b, &on->b, impulse);
    batch->applied = add_scaled(batch->applied, impulse, splat(1));
}

/* Applies whatever the stored impulses, along the present directions, have not yet applied. */
KERNEL void catch_up(joint_batch *batch, joint_bodies *on) {
    joint_impulse sum = add_scaled(no_impulse(), batch->applied, splat(-1));
    FOR_EACH_ROW (row, batch)
        sum = add_scaled(sum, row->unit, row->impulse);
    apply(batch, on, sum);
}

KERNEL void solve_general_row(joint_batch *batch, joint_bodies *on, row_lanes *row) {
    const joint_impulse *unit = &row->unit;
    wide change = solve_row(row, wv_dot(unit->linear, wv_sub(on->b.velocity, on->a.velocity)) +
                                     wv_dot(unit->on_b, on->b.spin) - wv_dot(unit->on_a, on->a.spin));
    if (any(invert(equal(change, splat(0)))))
        apply(batch, on,
              (joint_impulse){wv_scale(unit->linear, change), wv_scale(unit->on_a, change),
                              wv_scale(unit->on_b, change)});
}

KERNEL void add_to_totals(joint_batch *batch, float sign) {
    wvec3 twist = wv_sub(batch->applied.on_b, wv_cross(batch->arm_b, batch->applied.linear));
    batch->total = wv_add_scaled(batch->total, batch->applied.linear, splat(sign));
    batch->total_twist = wv_add_scaled(batch->total_twist, twist, splat(sign));
}

/* The totals take each sub-step's impulse when the next begins, so they start at minus the warm start. */
KERNEL void begin_batch(solver *work, joint_batch *batch, solver_pass pass, joint_bodies *on) {
    if (pass == PASS_OPEN)
        add_to_totals(batch, 1);
    if (pass == PASS_START || pass == PASS_WARM)
        batch->applied = no_impulse();
    if (pass != PASS_WARM)
        measure(work, batch, on, pass);
    if (pass == PASS_START || pass == PASS_WARM || pass == PASS_OPEN)
        catch_up(batch, on);
    if (pass == PASS_START)
        add_to_totals(batch, -1);
}

static void run_tile(solver *work, joint_batch *batches, uint32_t count, solver_pass pass) {
    joint_bodies on[TILE];
    wide_joint_forces forces[TILE];
    uint32_t rows = 0;
    for (uint32_t i = 0; i < count; i++) {
        load_joined(work, &batches[i], pass, &on[i]);
        if (pass != PASS_CLOSE)
            begin_batch(work, &batches[i], pass, &on[i]);
        rows = batches[i].row_count > rows ? batches[i].row_count : rows;
    }
    for (uint32_t i = 0; pass == PASS_RELAX && i < count; i++) {
        forces[i] = (wide_joint_forces){.point_force = wv_zero()};
        store_row_forces(work, &batches[i], &forces[i]);
    }
    for (uint32_t row = 0; pass != PASS_START && pass != PASS_WARM && row < rows; row++)
        for (uint32_t i = 0; i < count; i++)
            if (row < batches[i].row_count && takes_part(&batches[i].rows[row], pass))
                solve_general_row(&batches[i], &on[i], &batches[i].rows[row]);
    for (uint32_t i = 0; i < count; i++) {
        if (pass == PASS_RELAX) {
            add_to_totals(&batches[i], 1);
            store_loads(work, &batches[i], &forces[i]);
        }
        store_joined(work, &batches[i], &on[i]);
    }
}

void WIDE(solve_general_joints)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const stage_job *job = context;
    solver *work = job->work;
    for (uint32_t index = job->first + begin, last = job->first + end; index < last; index += TILE) {
        uint32_t count = last - index < TILE ? last - index : TILE;
        for (uint32_t i = index; job->pass == PASS_START && i < index + count; i++)
            WIDE(prepare_joints)(work, &work->joints[i], work->space->spans[JOINTS].items[i]);
        run_tile(work, &work->joints[index], count, job->pass);
    }
}
