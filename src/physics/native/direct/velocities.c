#include "physics/native/direct/velocities.h"

#include "physics/native/direct/drivers.h"
#include "physics/native/direct/motion.h"
#include "physics/native/direct/rows/contacts.h"
#include "physics/native/direct/rows/joints.h"
#include "physics/native/kernels.h"

static void set_targets(direct_system *system) {
    for (uint32_t i = 0; i < system->constraint_count; i++)
        (i < system->joint_count ? joint_rows_set_targets : contact_rows_set_targets)(system, &system->constraints[i]);
}

double system_predict(direct_system *system) {
    double worst = 0;
    motion_predict(system, system->substep);
    for (uint32_t i = 0; i < system->joint_count; i++)
        worst = greater(worst, joint_rows_predict(system, &system->constraints[i]));
    return worst;
}

void system_solve_for(direct_system *system, solve_kind kind, force_span span) {
    const native_kernels *kernels = system->self->kernels;
    system->kind = kind;
    system->span = span;
    motion_begin_solve(system);
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        it->before = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
        for (row *measured = it->rows; measured < it->rows + it->row_count; measured++)
            measured->speed = spatial_dot(measured->direction, it->before);
    }
    if (kind == SOLVE_SUBSTEP && system->joint_count)
        system_predict(system);
    set_targets(system);
    kernels->system_guess(system);
    kernels->system_solve(system);
}

/* The curvatures came from the velocities before the velocity update. If it has changed those much, they are found
 * again. */
static void correct_curvatures(direct_system *system) {
    double error = system_predict(system);
    for (int round = 0; round < CURVATURE_ROUNDS && error > 1; round++) {
        for (uint32_t i = 0; i < system->joint_count; i++)
            joint_rows_set_targets(system, &system->constraints[i]);
        system->self->kernels->system_solve(system);
        double last = error;
        error = system_predict(system);
        if (error > CURVATURE_PROGRESS * last)
            break;
    }
    system->torn |= error > MOST_MISSED_CURVATURE;
}

static double passive_work(const direct_system *system, double weight_after) {
    double work = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++)
        for (const row *done = it->rows; done < it->rows + it->row_count; done++) {
            double surface = done->model == MODEL_FRICTION ? done->target : 0;
            double mean =
                (1 - weight_after) * spatial_dot(done->direction, it->before) + weight_after * done->speed - surface;
            work += is_passive(done) ? done->impulse * mean : 0;
        }
    return work;
}

/* An impulse does the work of itself times the mean of the speeds before and after. */
double system_passive_work(const direct_system *system) { return passive_work(system, 0.5); }

/* The share s of the impulses does the work L s + Q s^2, where L is their work at the speeds before. */
double system_share_for_work(const direct_system *system, double allowed) {
    double whole = system_passive_work(system), linear = passive_work(system, 0);
    if (whole <= allowed)
        return 1;
    double root = sqrt(greater(linear * linear + 4 * (whole - linear) * allowed, 0));
    return between(linear > 0 ? 2 * allowed / (linear + root) : (root - linear) / (2 * (whole - linear)), 0, 1);
}

/* The work of what takes spins to be steady: the added inertias, and platforms that carry their riders round. */
static double steadying_work(const direct_system *system) {
    double work = motion_stiffness_work(system);
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        work += contact_centripetal_work(system, &system->constraints[i]);
    return work;
}

static inline void add_to_total(constraint *it, double share) {
    if (it->joint)
        it->total = spatial_add_scaled(it->total, constraint_impulse(it), share);
    else
        it->contact->friction_total =
            dvec3_add_scaled(it->contact->friction_total, contact_friction_impulse(it), share);
}

void system_keep_impulses(direct_system *system, double share) {
    double seconds = force_seconds(system);
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        double push = 0;
        add_to_total(it, share);
        for (row *kept = it->rows; kept < it->rows + it->row_count; kept++) {
            kept->total += share * row_load(kept);
            kept->force = seconds > 0 ? between(row_load(kept), kept->least, kept->most) / seconds : kept->force;
            push += kept->model <= MODEL_STOP ? fabs(kept->force) / kept->lever : 0;
        }
        if (it->joint) {
            it->joint->rigid_load = push;
            it->joint->least_rigid_load = lesser(it->joint->least_rigid_load, push);
        } else if (seconds > 0) {
            it->contact->friction_force = dvec3_scale(contact_friction_impulse(it), 1 / seconds);
            it->contact->least_push = lesser(it->contact->least_push, push);
        }
    }
}

void system_try_velocities(direct_system *system) {
    double half = 0.5 * system->substep;
    if (system->done == system->plan->substeps)
        system_solve_for(system, SOLVE_FINAL, (force_span){system->coupled ? 0 : half, 0});
    else
        system_solve_for(system, SOLVE_SUBSTEP, (force_span){system->done || system->coupled ? half : 0, half});
}

/* Returns the work that should have been none. */
static double solve_checked(direct_system *system) {
    system_try_velocities(system);
    if (system->kind == SOLVE_SUBSTEP)
        correct_curvatures(system);
    return system_passive_work(system) + steadying_work(system);
}

void system_undo_solve(direct_system *system) {
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        it->velocity = it->before;
        it->trend = SPATIAL_ZERO;
    }
    for (row *it = system->rows; it < system->rows + system->row_count; it++)
        it->impulse = it->self_stress = it->curvature = 0;
    for (contact_part *it = system->contacts; it < system->contacts + system->constraint_count - system->joint_count;
         it++)
        it->centripetal[0] = it->centripetal[1] = 0;
}

/* The same, with drivers that give way if they jam. The jam's impulses then move nothing, but they are still the load,
 * so that what can break does. */
static double solve_with_drivers(direct_system *system) {
    double work = solve_checked(system);
    for (int tries = 0; tries < 2 && drivers_jam(system); tries++) {
        for (uint32_t i = 0; i < system->constraint_count && !tries; i++)
            add_to_total(&system->constraints[i], 1);
        for (uint32_t i = 0; i < system->row_count && !tries; i++)
            system->rows[i].total += row_load(&system->rows[i]);
        drivers_stall(system, tries);
        system_undo_solve(system);
        work = solve_checked(system);
    }
    return work;
}

/* Most of the system's energy, and more than a fall of a step or two gives, has come from nowhere. A NaN counts. */
static bool has_blown_up(const direct_system *system, double work, double before) {
    return !(work <= greater(before, system->mass * HARD_IMPACT_SPEED * HARD_IMPACT_SPEED)) &&
           !(2 * work <= motion_kinetic_energy(system, false));
}

/* Whether this much of its energy would be missed: too much of it, and more than it has when it is all but still. */
static bool shows(const direct_system *system, double work, double share) {
    return work > system->mass * MOVING_SPEED * MOVING_SPEED && work > share * motion_kinetic_energy(system, true);
}

/* In a jam, or at a linkage's dead centre, forces are so large that the added inertias act as flywheels, and platforms
 * as motors. If those give energy, the velocity update is made again with no spin counted as steady, so that they can
 * only damp. Friction in a jam may have no solution at all (Painleve's paradox). The bodies then coast, and recovery
 * takes out the error. */
void system_update_velocities(direct_system *system) {
    double work = solve_with_drivers(system);
    double energy = system->gain + work > 0 ? motion_kinetic_energy(system, true) : 0;
    system->damped -= motion_stiffness_work(system);
    system->coarse |=
        shows(system, system->gain + work, ENERGY_TOLERANCE) || shows(system, fabs(system->damped), DAMPING_TOLERANCE);
    if (system->gain + work > ENERGY_TOLERANCE * energy && steadying_work(system) > 0) {
        system_undo_solve(system);
        work = solve_checked(system);
    }
    if (has_blown_up(system, system->gain + work, energy)) {
        system_undo_solve(system);
        for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
            contact_rows_let_go(&system->constraints[i]);
        system_predict(system);
        system->torn = true;
        work = 0;
    }
    system->gain += work;
    system_keep_impulses(system, 1);
}
