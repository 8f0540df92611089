/* Brings manifolds into world axes and lane batches for a step. */
#include "physics/native/iterative/contacts/wide/prepare.h"

#include "physics/native/iterative/contacts/wide/friction.h"
#include "physics/native/iterative/wide/soft.h"
#include "physics/native/plan/bounce.h"

/* Adds one body's J M^-1 J^T for the normal's coordinates, for friction's, and between the two. J has the rows (n, r x
 * n), (0, -u), (0, t) and (t, r x t), (u, r x u), (0, n), for the arm r. In this file `multipoint` is false only if no
 * lane has a second point; nothing then reads what is left out. */
KERNEL void add_responses(contact_batch *batch, const constraint_end *end, bool multipoint) {
    wvec3 n = batch->normal, t = batch->tangent, u = batch->across;
    wvec3 mass_n = wv_mul(end->inverse_mass, n), mass_t = wv_mul(end->inverse_mass, t);
    wmat3 normal_levers = {wv_cross(end->arm, n), wv_neg(u), t};
    wmat3 friction_levers = {wv_cross(end->arm, t), wv_cross(end->arm, u), n};
    wsym3 normal = ws_between(end->inverse_inertia, normal_levers);
    wsym3 friction = ws_between(end->inverse_inertia, friction_levers);
    wvec3 by_push = wm_apply_transposed(friction_levers, ws_apply(end->inverse_inertia, normal_levers.x));
    normal.diagonal.x += wv_dot(n, mass_n);
    by_push.x += wv_dot(t, mass_n);
    by_push.y += wv_dot(u, mass_n);
    friction.diagonal.x += wv_dot(t, mass_t);
    friction.diagonal.y += wv_dot(u, wv_mul(end->inverse_mass, u));
    friction.off.z += wv_dot(u, mass_t);
    if (!multipoint) {
        batch->normal_response.diagonal.x += normal.diagonal.x;
        batch->slip_by_push.x += by_push.x;
        batch->slip_by_push.y += by_push.y;
        batch->friction_response.diagonal.x += friction.diagonal.x;
        batch->friction_response.diagonal.y += friction.diagonal.y;
        batch->friction_response.off.z += friction.off.z;
        return;
    }
    batch->normal_response = ws_add(batch->normal_response, normal);
    batch->friction_response = ws_add(batch->friction_response, friction);
    batch->slip_by_push = wv_add(batch->slip_by_push, by_push);
    UNROLLED for (int i = 0; i < 2; i++) {
        wvec3 spin = ws_apply(end->inverse_inertia, i ? normal_levers.z : normal_levers.y);
        batch->slip_by_tilt[i] = wv_add(batch->slip_by_tilt[i], wm_apply_transposed(friction_levers, spin));
    }
}

KERNEL void prepare_responses(contact_batch *batch, bool multipoint) {
    batch->normal_response = batch->friction_response = (wsym3){wv_zero(), wv_zero()};
    batch->slip_by_push = batch->slip_by_tilt[0] = batch->slip_by_tilt[1] = wv_zero();
    if (!batch->a.fixed)
        add_responses(batch, &batch->a, multipoint);
    if (!batch->b.fixed)
        add_responses(batch, &batch->b, multipoint);
    batch->twist_mass = multipoint ? inverse_or_zero(batch->friction_response.diagonal.z) : splat(0);
    batch->single = find_friction_masses(batch->friction_response, splat(0));
}

/* A point's effective mass is 1 / (q . K q), for q = (1, x, y) and the normal's response K. Its gap is the stored one,
 * plus how far the arms' ends have parted, plus what b's tilt has done at that point. */
KERNEL void prepare_points(const solver *work, contact_batch *batch, const wide_manifold *shape,
                           const wide_manifold_forces *forces, wide opened, wvec3 normal_b, bool multipoint) {
    wide tilt_x = wv_dot(normal_b, batch->tangent), tilt_y = wv_dot(normal_b, batch->across), compression = splat(0);
    /* A body that is locked along the normal, or all but so, cannot answer it. */
    wvec3 mobility = wv_add(batch->a.inverse_mass, batch->b.inverse_mass);
    wide least_response = LEAST_RESPONSE_SHARE * (mobility.x + mobility.y + mobility.z);
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) {
        wvec3 point = {splat(1), shape->x[i], shape->y[i]};
        wide response =
            multipoint ? wv_dot(point, ws_apply(batch->normal_response, point)) : batch->normal_response.diagonal.x;
        mask real = less(splat((float)i), shape->count) & less(least_response, response);
        wide impulse = only(real, forces->normal[i] * work->substep);
        batch->points[i] = (contact_point_lanes){.x = point.y,
                                                 .y = point.z,
                                                 .gap = shape->gaps[i] + opened - point.y * tilt_x - point.z * tilt_y,
                                                 .mass = only(real, inverse_or_zero(response)),
                                                 .impulse = impulse,
                                                 .total = -impulse};
        compression = wide_max(compression, impulse * response);
    }
    float skin = SKIN * maxf((float)LEAST_SUBSTEPS / (float)work->tuning.substeps, LEAST_SKIN_SHARE);
    batch->deflection =
        wide_min(explained_error(work, compression, splat(work->tuning.decay / work->tuning.baumgarte)), splat(skin));
    /* An overlap that no spring explains is a jam or is being undone, and must not wind the spring up. */
    wide deepest = splat(0);
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) deepest =
        wide_min(deepest, only(positive(batch->points[i].mass), batch->points[i].gap));
    wide unwound = splat(SKIN * (float)LEAST_SUBSTEPS / (float)work->tuning.substeps);
    batch->deflection =
        choose(less(deepest, splat(-JAM_DEPTH)), wide_min(batch->deflection, unwound), batch->deflection);
    /* Even the deflection that needs no load would push on every step of a long recovery, and leave a little
     * momentum. */
    wide unloaded = only(less(deepest, splat(-BURIED_DEPTH)), explained_error(work, splat(0), splat(0)));
    batch->deflection = positive_part(batch->deflection - unloaded);
}

/* The restitution of the lanes that close fast enough to bounce. */
static wide find_restitution(const native *self, const contact_batch *batch, const wide_entry *entries,
                             const wide_surface *surface, wide fastest) {
    wide restitution = splat(0);
    for (uint32_t lanes = mask_bits(positive(surface->restitution) & less(splat(SLOWEST_BOUNCE), fastest)); lanes;) {
        uint32_t lane = take_lane(&lanes), a = ((wide_int)entries->body_a)[lane], b = ((wide_int)entries->body_b)[lane];
        if (fastest[lane] > least_bounce(self, a, b, wv_lane(&batch->normal, lane), surface->force[lane]))
            restitution[lane] = surface->restitution[lane];
    }
    return restitution;
}

/* Returns the speed at which its fastest point closes. */
KERNEL wide prepare_approach(contact_batch *batch, const wide_pose *a, const wide_pose *b, bool multipoint) {
    wvec3 spin = wv_sub(b->spin, a->spin);
    batch->approach = (wvec3){-wv_dot(batch->normal, relative_velocity(a, batch->a.arm, b, batch->b.arm)),
                              wv_dot(spin, batch->across), -wv_dot(spin, batch->tangent)};
    wide fastest = splat(0);
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) fastest = wide_max(
        fastest, batch->approach.x + batch->points[i].x * batch->approach.y + batch->points[i].y * batch->approach.z);
    return fastest;
}

KERNEL void prepare_impact(contact_batch *batch, wide fastest, wide crowding) {
    /* An impact between two bodies alone can be solved exactly, and then needs no softness. */
    mask alone = (less(splat(HARD_IMPACT_SPEED), fastest) | positive(batch->restitution)) & equal(crowding, splat(0));
    batch->decay = only(invert(alone), batch->decay);
    batch->iterated_lanes = (positive(batch->restitution) | alone) & less(splat(1), batch->point_counts);
    batch->iterated = any(batch->iterated_lanes);
}

/* Arms stay fixed through the step, so a rider on a turning platform would leave along the tangent. Instead the surface
 * is given the centripetal acceleration w x (w x r), for the platform's spin w and the way r to the rider. It acts as a
 * drift that is right in the middle of each sub-step. */
KERNEL void prepare_drift(const solver *work, contact_batch *batch, const wide_pose *a, const wide_pose *b,
                          wvec3 drift) {
    wide arm_a = wv_dot(batch->a.arm, batch->a.arm), arm_b = wv_dot(batch->b.arm, batch->b.arm);
    const float ratio = PLATFORM_ARMS * PLATFORM_ARMS;
    mask b_rides = less(ratio * arm_b, arm_a) & positive(wv_dot(batch->b.inverse_mass, batch->b.inverse_mass));
    mask a_rides = less(ratio * arm_a, arm_b) & positive(wv_dot(batch->a.inverse_mass, batch->a.inverse_mass));
    wvec3 spin = wv_choose(b_rides, a->spin, wv_only(a_rides, b->spin));
    mask gentle =
        less(wv_dot(spin, spin) * (work->self->seconds * work->self->seconds), splat(PLATFORM_TURN * PLATFORM_TURN));
    wvec3 centripetal =
        wv_scale(wv_cross(spin, wv_cross(spin, centers_apart(a, b))), only(gentle, splat(-work->substep)));
    batch->centripetal_x = wv_dot(centripetal, batch->tangent);
    batch->centripetal_y = wv_dot(centripetal, batch->across);
    batch->drift_x = wv_dot(drift, batch->tangent) - 0.5f * batch->centripetal_x;
    batch->drift_y = wv_dot(drift, batch->across) - 0.5f * batch->centripetal_y;
}

void WIDE(prepare_contacts)(const solver *work, contact_batch *batch, batch_span span) {
    const native *self = work->self;
    wide_entry entries;
    wide_manifold shape;
    wide_manifold_forces forces;
    wide_surface surface;
    wide_pose a, b;
    GATHER(entries, work->space->entries.items, indices_in_row(span.first_entry, span.count).at);
    batch->items = indices_from_bits(entries.item);
    GATHER(shape, self->manifolds.items, batch->items.at);
    GATHER_MEMBER(forces, self->manifolds.items, forces, batch->items.at);
    GATHER_MEMBER(surface, self->manifolds.items, surface, batch->items.at);
    GATHER(a, self->poses.items, indices_from_bits(entries.body_a).at);
    GATHER(b, self->poses.items, indices_from_bits(entries.body_b).at);
    uint32_t idle = idle_slot(work, CONTACTS, (size_t)(batch - work->contacts));
    wide_inertia inertia_a = load_end(work, &batch->a, entries.slot_a, entries.store_a, idle, surface.feels_a);
    wide_inertia inertia_b = load_end(work, &batch->b, entries.slot_b, entries.store_b, idle, surface.feels_b);

    batch->decay = splat(work->tuning.decay);

    wmat3 turn_a = wm_from_quat(a.turn), turn_b = wm_from_quat(b.turn);
    batch->normal = wm_apply(turn_a, shape.normal);
    batch->tangent = wm_apply(turn_a, shape.tangent);
    batch->across = wv_cross(batch->normal, batch->tangent);
    batch->a.arm = wm_apply(turn_a, shape.arm_a);
    batch->b.arm = wv_sub_scaled(wm_apply(turn_b, shape.arm_b), batch->normal, shape.radius_b);
    wide opened = wv_dot(batch->normal, wv_sub(wv_add(centers_apart(&a, &b), batch->b.arm), batch->a.arm));
    wide fastest;
    batch->point_counts = shape.count;
    batch->point_count = (int)lanes_max(shape.count);
    if (batch->point_count > 1) {
        prepare_responses(batch, true);
        prepare_points(work, batch, &shape, &forces, opened, wm_apply(turn_b, shape.normal_b), true);
        fastest = prepare_approach(batch, &a, &b, true);
    } else {
        prepare_responses(batch, false);
        prepare_points(work, batch, &shape, &forces, opened, wv_zero(), false);
        fastest = prepare_approach(batch, &a, &b, false);
    }
    batch->restitution =
        any(positive(surface.restitution)) ? find_restitution(self, batch, &entries, &surface, fastest) : splat(0);
    prepare_impact(batch, fastest, inertia_a.crowded + inertia_b.crowded);
    batch->fall = wv_dot(batch->normal, wv_sub(inertia_a.fall, inertia_b.fall));
    batch->friction = surface.friction;
    forces.friction.z = only(less(splat(1), shape.count), forces.friction.z);
    batch->friction_impulse = batch->friction_rest = wv_times(forces.friction, work->substep);
    prepare_drift(work, batch, &a, &b, shape.drift);
}
