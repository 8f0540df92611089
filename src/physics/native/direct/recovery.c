/* Takes out the errors that a step has left, by position alone (post-stabilisation; Cline and Pai, 2003). It solves J v
 * = -C / t for a pseudo-velocity v, with the least kinetic energy, and moves the bodies by v t. */
#include "physics/native/direct/recovery.h"

#include "physics/native/direct/motion.h"
#include "physics/native/direct/rows/rows.h"
#include "physics/native/direct/velocities.h"

static double error_after(const direct_system *system, const row *rigid, spatial velocity) {
    return rigid->error + (system->substep * spatial_dot(rigid->direction, velocity) + rigid->curvature);
}

/* m: the root of the sum of the squares of the errors, now or where the bodies will be `next`. Contacts count for as
 * much more as their penalties may be. */
static double total_error(const direct_system *system, bool next) {
    double sum = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        spatial velocity = next ? relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity) : SPATIAL_ZERO;
        for (const row *rigid = it->rows; rigid < it->rows + it->row_count; rigid++) {
            if (rigid->model > MODEL_STOP)
                continue;
            double excess =
                row_excess(it, rigid, next ? error_after(system, rigid, velocity) : rigid->error) * rigid->lever;
            sum += excess * excess * (it->contact ? MOST_CONTACT_PENALTY / MOST_JOINT_PENALTY : 1);
        }
    }
    return sqrt(sum);
}

/* Returns whether anything outside the system pushes it. */
static bool start_recovery(direct_system *system) {
    bool pushed = false;
    for (uint32_t i = 0; i < system->all_bodies; i++) {
        system_body *it = &system->bodies[i];
        it->velocity = i < system->body_count ? it->coupling : SPATIAL_ZERO;
        it->trend = it->external = SPATIAL_ZERO;
        it->wanted = (dvec3){0, 0, 0};
        pushed |= spatial_dot(it->velocity, it->velocity) > 0;
    }
    for (uint32_t i = 0; i < system->row_count; i++)
        system->rows[i].force = 0;
    return pushed;
}

/* Scales the velocities, and returns the speed of the fastest point then; infinity if they are not finite. */
static double slow_down(direct_system *system, double most_speed) {
    double share = 1, fastest = 0;
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        double spin = dvec3_length(DVEC3(it->velocity.angular));
        double speed = dvec3_length(DVEC3(it->velocity.linear)) + spin * it->radius;
        if (!(speed < INFINITY))
            return INFINITY;
        fastest = greater(fastest, speed);
        share = lesser(share, MOST_SUBSTEP_TURN / (spin * system->substep));
    }
    share = lesser(share, most_speed / fastest);
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        it->velocity = spatial_scale(it->velocity, share);
    return share * fastest;
}

/* Whether the move is so long that it leaves a joint open by more than the slop, and than any is open now. */
static bool opens_joints(const direct_system *system) {
    double opened = 0, open = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++) {
        spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
        for (const row *lock = it->rows; lock < it->rows + it->row_count; lock++) {
            if (lock->model != MODEL_LOCK)
                continue;
            double next = fabs(error_after(system, lock, velocity)) * lock->lever;
            opened = greater(opened, next > scaled_length(it, RECOVERY_SLOP) ? next : 0);
            open = greater(open, fabs(lock->error) * lock->lever);
        }
    }
    return opened > open;
}

/* A top that was turned under its spin would change its energy. */
static void carry_spins(const direct_system *system) {
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        vec3 *spin = &system->self->results.items[it->id].spin;
        *spin = vec3_from(linear_apply(&it->next.axes, linear_apply_transposed(&it->now.axes, dvec3_from(*spin))));
    }
}

void system_recover(direct_system *system) {
    double error = total_error(system, false), speed = RECOVERY_SPEED;
    bool pushed = start_recovery(system);
    if (!pushed && error == 0)
        return;
    system->substep = system->seconds;
    system_solve_for(system, SOLVE_POSITIONS, (force_span){0, 0});
    for (int tries = 0; tries < RECOVERY_TRIES; tries++) {
        speed = slow_down(system, tries ? speed / RECOVERY_SHRINK : speed);
        system_predict(system);
        if (tries + 1 < RECOVERY_TRIES && opens_joints(system))
            continue;
        if ((pushed && speed < INFINITY) ||
            (error - total_error(system, true)) * MOST_LEVERAGE > speed * system->substep) {
            if (!pushed && (system->joint_count || system->plan->inner))
                motion_keep_angular_momentum(system, error);
            if (system->plan->inner && system->plan->supports && !system->joint_count)
                carry_spins(system);
            motion_accept(system);
            return;
        }
    }
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        it->velocity = SPATIAL_ZERO;
}
