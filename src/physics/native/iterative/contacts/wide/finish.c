/* The passes over contacts that end a step: relaxing and bouncing, and overlap recovery. `multipoint` is false only if
 * no lane has a second point. */
#include "physics/native/iterative/contacts/wide/finish.h"

#include "physics/native/iterative/contacts/wide/friction.h"
#include "physics/native/iterative/wide/soft.h"

/* Newton's law of restitution: the point leaves at e times the speed at which it struck. It approached at u at the
 * step's start, and then fell through the gap g with the acceleration a, so that is e sqrt(u^2 + 2 a g). */
KERNEL wide rebound(const contact_batch *batch, const contact_point_lanes *point, wide gap) {
    wide approach = at_point(point, batch->approach);
    return only(positive(approach),
                batch->restitution *
                    wide_sqrt(positive_part(approach * approach + 2 * batch->fall * (point->gap - gap))));
}

/* Keeps the forces F = p / h for the next warm start, and the strain, sum(F^2 / m), for choosing the next tier. */
KERNEL void store_forces(const solver *work, const contact_batch *batch, wide impulse, bool multipoint) {
    wide_manifold_forces forces;
    UNROLLED for (int i = 1; i < PATCH_POINTS; i++) forces.normal[i] = splat(0);
    wide per_second = only(invert(positive(batch->restitution)), splat(1 / work->substep)), strain = splat(0),
         force = splat(0);
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) {
        const contact_point_lanes *point = &batch->points[i];
        forces.normal[i] = clamp_force(point->impulse * per_second);
        /* An impact shows in only one of the two, and a steady load in both. */
        wide steady = wide_min(forces.normal[i], point->total * (1 / work->self->seconds));
        strain += steady * steady * inverse_or_zero(point->mass);
        force += steady;
    }
    forces.friction = wv_clamp_force(wv_scale(batch->friction_impulse, per_second));
    forces.impulse = clamp_force(impulse);
    strain = wide_min(strain, splat(MOST_STRAIN));
    SCATTER_MEMBER(forces, work->self->manifolds.items, forces, batch->items.at);
    for (int lane = 0; lane < LANES; lane++) {
        manifold_surface *carried = &work->self->manifolds.items[batch->items.at[lane]].surface;
        carried->strain = strain[lane];
        carried->force = force[lane];
        carried->impact = 0;
    }
}

/* One rigid iteration without bias, which takes out the speed that served only to close errors (relaxation, as in
 * Catto's "Solver2D"). Each point gets the further impulse m (rebound - u). One that is still on the surface may take
 * back all that it gave in this step, which stops it from drifting off; any other can only push. */
KERNEL void relax(solver *work, contact_batch *batch, contact_bodies *on, bool multipoint) {
    relative_motion moving = motion_at_center(batch, on, false);
    wvec3 velocity = normal_coordinates(batch, moving), sum = wv_zero();
    wvec3 motion = normal_coordinates(batch, motion_at_center(batch, on, true));
    wide extra[PATCH_POINTS], targets[PATCH_POINTS], least[PATCH_POINTS], masses[PATCH_POINTS];
    wide impulse = splat(0), deepest = splat(0);
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) {
        batch->points[i].total += batch->points[i].impulse;
        impulse += batch->points[i].total;
    }
    wide bounce_reach =
        only(batch->iterated_lanes & positive(impulse), IMPACT_GAP_SHARE * work->self->seconds * batch->approach.x);
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) {
        const contact_point_lanes *point = &batch->points[i];
        wide gap = point->gap + at_point(point, motion);
        mask touching = less(gap, RESTING_GAP + positive_part(bounce_reach));
        masses[i] = only(positive(point->total) | (touching & positive(impulse)), point->mass);
        least[i] = only(touching, -point->total);
        targets[i] = any(positive(batch->restitution)) ? rebound(batch, point, gap) : splat(0);
        extra[i] = splat(0);
        deepest = wide_min(deepest, only(positive(point->mass), gap));
    }
    for (int iteration = 0; iteration < (batch->iterated ? IMPACT_ITERATIONS : 1); iteration++)
        UNROLLED for (int i = 0; i < points_of(multipoint); i++) {
            wide wanted =
                wide_max(extra[i] + masses[i] * (targets[i] - at_point(&batch->points[i], velocity)), least[i]);
            if (i < batch->point_count)
                change_impulse(batch, i, &extra[i],
                               iteration ? choose(batch->iterated_lanes, wanted, extra[i]) : wanted, &velocity, &sum);
        }
    batch->drift_x += 0.5f * batch->centripetal_x;
    batch->drift_y += 0.5f * batch->centripetal_y;
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) extra[i] =
        positive_part(extra[i] + batch->points[i].impulse);
    wvec3 slip = slip_after(batch, friction_coordinates(batch, moving), sum);
    wvec3 friction = find_friction(batch, find_pressure_center(batch, extra, multipoint), slip, 0, multipoint);
    apply_patch_impulse(batch, on, sum, wv_sub(friction, batch->friction_impulse), multipoint);
    store_forces(work, batch, positive_part(impulse + sum.x), multipoint);
    ask_for_recovery(work, less(deepest, -batch->deflection - RECOVERY_SLOP));
    if (any(less(deepest, splat(-BURIED_DEPTH))) && !work->buried)
        work->buried = true;
}

/* Solves rigid contacts for a pseudo-velocity (split impulses). For the step t, a point with the gap g and the excess
 * depth x is to open at
 *
 *     min(RECOVERY_SHARE x / t, RECOVERY_SPEED) - max(g, 0) / t. */
KERNEL void recover(const solver *work, const contact_batch *batch, contact_bodies *on, bool multipoint) {
    wvec3 velocity = normal_coordinates(batch, motion_at_center(batch, on, false)), sum = wv_zero();
    wvec3 motion = normal_coordinates(batch, motion_at_center(batch, on, true));
    float rate = 1 / work->self->seconds;
    wide targets[PATCH_POINTS], impulses[PATCH_POINTS];
    UNROLLED for (int i = 0; i < points_of(multipoint); i++) {
        wide gap = batch->points[i].gap + at_point(&batch->points[i], motion);
        wide excess = positive_part(-batch->deflection - RECOVERY_SLOP - gap);
        targets[i] = wide_min(excess * (RECOVERY_SHARE * rate), splat(RECOVERY_SPEED)) - positive_part(gap) * rate;
        impulses[i] = splat(0);
    }
    for (int iteration = 0; iteration < RECOVERY_ITERATIONS; iteration++)
        UNROLLED for (int i = 0; i < points_of(multipoint); i++) {
            const contact_point_lanes *point = &batch->points[i];
            if (i < batch->point_count)
                change_impulse(batch, i, &impulses[i],
                               positive_part(impulses[i] + point->mass * (targets[i] - at_point(point, velocity))),
                               &velocity, &sum);
        }
    apply_patch_impulse(batch, on, sum, wv_zero(), multipoint);
}

void WIDE(relax_contacts)(solver *work, contact_batch *batch, contact_bodies *on) {
    if (batch->point_count > 1)
        relax(work, batch, on, true);
    else
        relax(work, batch, on, false);
}

void WIDE(recover_contacts)(const solver *work, const contact_batch *batch, contact_bodies *on) {
    if (batch->point_count > 1)
        recover(work, batch, on, true);
    else
        recover(work, batch, on, false);
}
