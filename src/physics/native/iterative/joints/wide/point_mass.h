/* The effective masses of a point joint: a point constraint, which holds two anchors together, and angular rows.
 *
 * Let K be the point constraint's response, M its inverse, r a body's arm, and W its inverse inertia. A unit impulse
 * about a row's axis a would part the anchors at the speed
 *
 *     c = (Wa a) x ra + (Wb a) x rb.
 *
 * So each row changes the point's impulse too, by p = -M c, and its response is the Schur complement
 *
 *     a . (Wa + Wb) a + c . p.
 *
 * A motor or a limit then feels the inertia of a far mass about the anchor, and no row undoes the point constraint. In
 * a row, c is `point_coupling` and p is `point_change`. */
#ifndef SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_POINT_MASS_H
#define SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_POINT_MASS_H

#include "physics/native/iterative/joints/wide/row_solve.h"

/* 1 / m - [r] W [r]: how the point at r on one body responds to an impulse there. [r] is the matrix of the cross
 * product. */
KERNEL wsym3 point_response(const constraint_end *end, wvec3 r) {
    wvec3 d = end->inverse_inertia.diagonal, o = end->inverse_inertia.off, ro = wv_mul(r, o);
    wvec3 squares = wv_mul(r, r), pairs = {r.y * r.z, r.x * r.z, r.x * r.y};
    wvec3 diagonal = {d.y * squares.z + d.z * squares.y - 2 * o.x * pairs.x,
                      d.x * squares.z + d.z * squares.x - 2 * o.y * pairs.y,
                      d.x * squares.y + d.y * squares.x - 2 * o.z * pairs.z};
    wvec3 off = {r.x * (ro.y + ro.z - ro.x) - d.x * pairs.x, r.y * (ro.x + ro.z - ro.y) - d.y * pairs.y,
                 r.z * (ro.x + ro.y - ro.z) - d.z * pairs.z};
    return (wsym3){wv_add(diagonal, end->inverse_mass), off};
}

KERNEL void find_row_mass(joint_batch *batch, row_lanes *row) {
    wvec3 axis = row->mass_axis, arm_a = batch->mass_arm_a, arm_b = batch->mass_arm_b;
    wvec3 spin_a = ws_apply(batch->a.inverse_inertia, axis), spin_b = ws_apply(batch->b.inverse_inertia, axis);
    wvec3 spin = wv_add(spin_a, spin_b);
    row->point_coupling = wv_add(wv_cross(spin_a, arm_a), wv_cross(spin_b, arm_b));
    row->point_change = wv_neg(ws_apply(batch->point_mass, row->point_coupling));
    wide free_response = wv_dot(spin, axis);
    row->response =
        wide_max(free_response + wv_dot(row->point_coupling, row->point_change), LEAST_RESPONSE_SHARE * free_response);
    row->mass = inverse_or_zero(row->response);
    batch->mass_sensitivity += wv_dot(row->point_change, row->point_change) * row->mass;
    if (row + 1 < batch->rows + batch->row_count)
        row->spin_change = wv_add(spin, wv_add(ws_apply(batch->a.inverse_inertia, wv_cross(arm_a, row->point_change)),
                                               ws_apply(batch->b.inverse_inertia, wv_cross(arm_b, row->point_change))));
}

/* Finds the masses for the arms and axes that are kept for that, and returns K. Regularising K keeps its inverse sound
 * where an axis is locked or a lever is very long. */
KERNEL wsym3 find_effective_masses(joint_batch *batch) {
    wsym3 response = ws_add(point_response(&batch->a, batch->mass_arm_a), point_response(&batch->b, batch->mass_arm_b));
    batch->point_mass = ws_inverse(ws_add_identity(response, RESPONSE_REGULARIZATION * ws_trace(response)));
    batch->mass_sensitivity = ws_trace(batch->point_mass);
    FOR_EACH_ROW (row, batch)
        find_row_mass(batch, row);
    return response;
}

static __attribute__((unused)) wsym3 refresh_masses(joint_batch *batch) {
    batch->mass_arm_a = batch->arm_a;
    batch->mass_arm_b = batch->arm_b;
    FOR_EACH_ROW (row, batch)
        row->mass_axis = row->axis;
    return find_effective_masses(batch);
}

/* The other lanes' masses are found again from the same arms, which changes nothing. */
static __attribute__((unused)) void refresh_lane_masses(joint_batch *batch, mask lanes) {
    batch->mass_arm_a = wv_choose(lanes, batch->arm_a, batch->mass_arm_a);
    batch->mass_arm_b = wv_choose(lanes, batch->arm_b, batch->mass_arm_b);
    FOR_EACH_ROW (row, batch)
        row->mass_axis = wv_choose(lanes, row->axis, row->mass_axis);
    find_effective_masses(batch);
}

KERNEL wide squared_distance(wvec3 a, wvec3 b) { return wv_dot(wv_sub(a, b), wv_sub(a, b)); }

/* Finds the masses again where the arms or axes have moved too far for them: see STALE_MASS. */
KERNEL void refresh_stale_masses(joint_batch *batch) {
    wide trace_a = ws_trace(batch->a.inverse_inertia), trace_b = ws_trace(batch->b.inverse_inertia);
    wide change = batch->mass_sensitivity * (squared_distance(batch->arm_a, batch->mass_arm_a) * trace_a +
                                             squared_distance(batch->arm_b, batch->mass_arm_b) * trace_b);
    FOR_EACH_ROW (row, batch)
        change += squared_distance(row->axis, row->mass_axis) * row->mass * (trace_a + trace_b);
    mask stale = less(splat(STALE_MASS), change);
    if (any(stale))
        refresh_lane_masses(batch, stale);
}

/* P - sum(p f), for the point's impulse P and the rows' impulses f: the part of P that is not there to balance a row.
 * It and the rows are independent, so each may decay by itself. */
KERNEL wvec3 own_point_impulse(const joint_batch *batch) {
    wvec3 own = batch->point_impulse;
    FOR_EACH_ROW (row, batch)
        own = wv_sub_scaled(own, row->point_change, row->impulse);
    return own;
}

#endif
