/* The step is RATTLE (Andersen, 1983): half a kick, drifts with whole kicks between them, and half a kick. Each kick
 * but the last finds the velocities for which the coming drift keeps every constraint; the last, those along which the
 * constraints stand still. That is of second order and symplectic, so a pendulum or a spring neither gains nor loses.
 *
 * The iterative solver kicks in full before each drift, so a system that is coupled to it does too. */
#include "physics/native/direct/step.h"

#include "physics/native/direct/contact_rows.h"
#include "physics/native/direct/joint_rows.h"
#include "physics/native/direct/motion.h"
#include "physics/native/direct/rows.h"
#include "physics/native/kernels.h"

typedef struct room {
    char *start;
    size_t used;
} room;

static void *take(room *from, size_t count, size_t size) {
    void *taken = from->start ? from->start + from->used : NULL;
    from->used += (count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return taken;
}

#define TAKE(from, array, count) ((array) = take(from, count, sizeof *(array)))

static void lay_out(const native *self, const system_plan *plan, room *from, direct_system *system) {
    const link_ends *links = &self->plan.system_links.items[plan->first_link];
    size_t joints = plan->link_count[JOINTS], contacts = plan->link_count[CONTACTS];
    size_t rows = contacts * CONTACT_MOST_ROWS;
    for (size_t i = 0; i < joints; i++)
        rows += joint_row_count(self->joint_summaries.items[links[i].item].traits);
    TAKE(from, system->bodies, plan->body_count + plan->supports);
    TAKE(from, system->constraints, joints + contacts);
    TAKE(from, system->rows, rows);
    TAKE(from, system->joints, joints);
    TAKE(from, system->contacts, contacts);
    TAKE(from, system->matrix.diagonal, plan->body_count);
    TAKE(from, system->matrix.blocks, plan->factor.block_count);
    TAKE(from, system->matrix.solution, plan->body_count);
    TAKE(from, system->matrix.inverse_pivots, plan->body_count);
}

size_t system_size(const native *self, const system_plan *plan) {
    direct_system unused;
    room counted = {NULL, 0};
    take(&counted, 1, sizeof unused);
    lay_out(self, plan, &counted, &unused);
    return counted.used;
}

static void load_constraints(direct_system *system) {
    const link_ends *links = &system->self->plan.system_links.items[system->plan->first_link];
    for (uint32_t i = 0; i < system->constraint_count; i++) {
        constraint *it = &system->constraints[i];
        motion_attach(system, it, &links[i]);
        if (i < system->joint_count) {
            it->joint = &system->joints[i];
            joint_rows_load(system, it);
        } else {
            it->contact = &system->contacts[i - system->joint_count];
            contact_rows_load(system, it);
        }
    }
    joints_find_loops(system);
}

direct_system *system_begin(native *self, system_plan *plan, void *memory, bool coupled) {
    room from = {memory, 0};
    direct_system *system = take(&from, 1, sizeof *system);
    *system = (direct_system){.self = self,
                              .plan = plan,
                              .matrix = matrix_for(&self->plan.orders, &plan->factor, plan->body_count),
                              .body_count = plan->body_count,
                              .joint_count = plan->link_count[JOINTS],
                              .constraint_count = plan->link_count[JOINTS] + plan->link_count[CONTACTS],
                              .substep = (double)self->seconds / plan->substeps,
                              .coupled = coupled};
    lay_out(self, plan, &from, system);
    motion_load_bodies(system);
    load_constraints(system);
    return system;
}

static void set_targets(direct_system *system) {
    for (uint32_t i = 0; i < system->constraint_count; i++)
        (i < system->joint_count ? joint_rows_set_targets : contact_rows_set_targets)(system, &system->constraints[i]);
}

/* How wrong the curvatures were, over what is tolerated. */
static double predict(direct_system *system) {
    double worst = 0;
    motion_predict(system, system->substep);
    for (uint32_t i = 0; i < system->joint_count; i++)
        worst = greater(worst, joint_rows_predict(system, &system->constraints[i]));
    return worst;
}

static void solve(direct_system *system, solve_kind kind, kick_time kick) {
    const native_kernels *kernels = system->self->kernels;
    system->kind = kind;
    system->kick = kick;
    motion_begin_kick(system);
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        it->before = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
        for (row *measured = it->rows; measured < it->rows + it->row_count; measured++)
            measured->speed = spatial_dot(measured->direction, it->before);
    }
    if (kind == SOLVE_DRIFTING && system->joint_count)
        predict(system);
    set_targets(system);
    kernels->system_guess(system);
    kernels->system_solve(system);
}

/* The curvatures came from the velocities before the kick. If it has changed those much, they are found again. */
static void correct_curvatures(direct_system *system) {
    double error = predict(system);
    for (int round = 0; round < CURVATURE_ROUNDS && error > 1; round++) {
        for (uint32_t i = 0; i < system->joint_count; i++)
            joint_rows_set_targets(system, &system->constraints[i]);
        system->self->kernels->system_solve(system);
        double last = error;
        error = predict(system);
        if (error > 0.5 * last)
            break;
    }
    system->torn |= error > MOST_MISSED_CURVATURE;
}

static bool is_passive(const row *it) { return it->law != LAW_MOTOR && it->law != LAW_SPRING; }

/* An impulse does the work of itself times the mean of the speeds before and after. */
static double passive_work(const direct_system *system) {
    double work = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++)
        for (const row *done = it->rows; done < it->rows + it->row_count; done++) {
            double surface = done->law == LAW_FRICTION ? done->target : 0;
            double mean = 0.5 * (spatial_dot(done->direction, it->before) + done->speed) - surface;
            work += is_passive(done) ? done->impulse * mean : 0;
        }
    return work;
}

/* The work of what takes spins to be steady: the added inertias, and platforms that carry their riders round. */
static double steadying_work(const direct_system *system) {
    double work = motion_stiffness_work(system);
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        work += contact_veer_work(system, &system->constraints[i]);
    return work;
}

/* Adds this share of the solve's impulses to the step's. */
static void keep_impulses(direct_system *system, double share) {
    double seconds = kick_seconds(system);
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        double push = 0;
        for (row *kept = it->rows; kept < it->rows + it->row_count; kept++) {
            kept->total += share * row_load(kept);
            kept->force = seconds > 0 ? between(row_load(kept), kept->least, kept->most) / seconds : kept->force;
            push += kept->law <= LAW_STOP ? fabs(kept->force) / kept->lever : 0;
        }
        if (it->joint) {
            it->total = spatial_add_scaled(it->total, constraint_impulse(it), share);
            it->joint->pull = push;
            it->joint->least_pull = lesser(it->joint->least_pull, push);
            continue;
        }
        dvec3 friction = contact_friction_impulse(it);
        it->contact->friction_total = dvec3_add_scaled(it->contact->friction_total, friction, share);
        if (seconds > 0) {
            it->contact->friction_force = dvec3_scale(friction, 1 / seconds);
            it->contact->least_push = lesser(it->contact->least_push, push);
        }
    }
}

void system_try_kick(direct_system *system) {
    double half = 0.5 * system->substep;
    if (system->done == system->plan->substeps)
        solve(system, SOLVE_FINAL, (kick_time){system->coupled ? 0 : half, 0});
    else
        solve(system, SOLVE_DRIFTING, (kick_time){system->done || system->coupled ? half : 0, half});
}

/* Returns the work that should have been none. */
static double solve_kick(direct_system *system) {
    system_try_kick(system);
    if (system->kind == SOLVE_DRIFTING)
        correct_curvatures(system);
    return passive_work(system) + steadying_work(system);
}

static void undo_kick(direct_system *system) {
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        it->velocity = it->before;
        it->trend = SPATIAL_ZERO;
    }
    for (row *it = system->rows; it < system->rows + system->row_count; it++)
        it->impulse = it->self_stress = it->curvature = 0;
    for (contact_part *it = system->contacts; it < system->contacts + system->constraint_count - system->joint_count;
         it++)
        it->veer[0] = it->veer[1] = 0;
}

/* Most of the system's energy, and more than a fall of a step or two gives, has come from nowhere. A NaN counts. */
static bool has_blown_up(const direct_system *system, double work, double before) {
    return !(work <= greater(before, system->mass * LEAST_BOUNCE * LEAST_BOUNCE)) &&
           !(2 * work <= motion_kinetic_energy(system, false));
}

/* Whether this much of its energy would be missed: too much of it, and more than it has when it is all but still. */
static bool shows(const direct_system *system, double work, double share) {
    return work > system->mass * MOVING_PACE * MOVING_PACE && work > share * motion_kinetic_energy(system, true);
}

/* In a jam, or at a linkage's dead centre, forces are so large that the added inertias act as flywheels, and
 * platforms as motors. If those give energy, the kick is made again with no spin counted as steady, so that they can
 * only damp. Friction in a jam may have no solution at all (Painleve's paradox). The bodies then coast, and recovery
 * takes out the error. */
void system_kick(direct_system *system) {
    double work = solve_kick(system), energy = system->gain + work > 0 ? motion_kinetic_energy(system, true) : 0;
    system->damped -= motion_stiffness_work(system);
    system->coarse |=
        shows(system, system->gain + work, ENERGY_TOLERANCE) || shows(system, fabs(system->damped), DAMPING_TOLERANCE);
    if (system->gain + work > ENERGY_TOLERANCE * energy && steadying_work(system) > 0) {
        undo_kick(system);
        work = solve_kick(system);
    }
    if (has_blown_up(system, system->gain + work, energy)) {
        undo_kick(system);
        for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
            contact_rows_let_go(&system->constraints[i]);
        predict(system);
        system->torn = true;
        work = 0;
    }
    system->gain += work;
    keep_impulses(system, 1);
}

static void move_on(direct_system *system) {
    for (uint32_t i = 0; i < system->constraint_count; i++)
        (i < system->joint_count ? joint_rows_accept : contact_rows_accept)(system, &system->constraints[i]);
    motion_accept(system);
    for (uint32_t i = 0; i < system->joint_count; i++)
        joint_rows_aim(system, &system->constraints[i]);
}

void system_drift(direct_system *system) {
    move_on(system);
    system->done++;
}

/* Newton's law of restitution can give energy where several contacts bounce at once, so the bounce gets no more than
 * the constraints took in this step. Its work goes with the square of its size. */
static void bounce(direct_system *system) {
    bool bounces = false;
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        bounces |= contact_bounces(&system->constraints[i]);
    if (!bounces)
        return;
    solve(system, SOLVE_BOUNCE, (kick_time){0, 0});
    double work = passive_work(system), lost = greater(-system->gain, 0), share = work > lost ? sqrt(lost / work) : 1;
    if (!(fabs(work) < INFINITY)) {
        undo_kick(system);
        return;
    }
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        it->velocity = spatial_add_scaled(it->before, spatial_sub(it->velocity, it->before), share);
    keep_impulses(system, share);
}

/* m: the root of the sum of the squares of the errors, now or where the bodies will be `next`. Contacts count for as
 * much more as their penalties may be. */
static double total_error(const direct_system *system, bool next) {
    double sum = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        spatial velocity = next ? relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity) : SPATIAL_ZERO;
        for (const row *firm = it->rows; firm < it->rows + it->row_count; firm++) {
            if (firm->law > LAW_STOP)
                continue;
            double change = next ? system->substep * spatial_dot(firm->direction, velocity) + firm->curvature : 0;
            double excess = row_excess(it, firm, firm->error + change) * firm->lever;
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

/* Whether the move is so long that its curvature opens a joint by more than the slop, and than any is open now. */
static bool opens_joints(const direct_system *system) {
    double opened = 0, open = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
        for (const row *lock = it->rows; lock < it->rows + it->row_count; lock++) {
            if (lock->law != LAW_LOCK)
                continue;
            opened = greater(opened, fabs(lock->curvature) * lock->lever - scaled_length(it, RECOVERY_SLOP));
            open = greater(open, fabs(lock->error) * lock->lever);
        }
    return opened > open;
}

/* One step of Newton's method on the errors, no faster than RECOVERY_SPEED, and shortened until it pays. So constraints
 * that cannot all be met come to rest, and do not lift their bodies for ever. */
static void recover(direct_system *system) {
    double error = total_error(system, false), speed = RECOVERY_SPEED;
    bool pushed = start_recovery(system);
    if (!pushed && error == 0)
        return;
    system->substep = system->self->seconds;
    solve(system, SOLVE_POSITIONS, (kick_time){0, 0});
    for (int tries = 0; tries < RECOVERY_TRIES; tries++) {
        speed = slow_down(system, tries ? speed / 4 : speed);
        predict(system);
        if (tries + 1 < RECOVERY_TRIES && opens_joints(system))
            continue;
        if ((pushed && speed < INFINITY) ||
            (error - total_error(system, true)) * MOST_LEVERAGE > speed * system->substep) {
            if (!pushed && system->joint_count)
                motion_keep_angular_momentum(system, error);
            motion_accept(system);
            return;
        }
    }
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        it->velocity = SPATIAL_ZERO;
}

/* N: all that could explain a steady force: weights, motors, springs, and what keeps the bodies on curved paths. */
static double driving_force(const direct_system *system) {
    double force = system->plan->load;
    for (const row *it = system->rows; it < system->rows + system->row_count; it++)
        force += is_passive(it) ? 0 : fabs(it->force) / it->lever;
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        force += it->mass * dvec3_length(dvec3_cross(DVEC3(it->velocity.angular), DVEC3(it->velocity.linear))) +
                 dvec3_length(it->torque) / it->radius;
    return force;
}

void system_finish(direct_system *system) {
    system->coupled = false;
    bounce(system);
    double most_force = system->joint_count < system->constraint_count ? MOST_LEVERAGE * driving_force(system) : 0;
    for (uint32_t i = 0; i < system->joint_count; i++)
        joint_rows_store(system, &system->constraints[i]);
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        contact_rows_store(system, &system->constraints[i], most_force);
    motion_store_velocities(system);
    recover(system);
    motion_store_poses(system);
}

/* How many sub-steps a second try would have; 0 if it needs none, or could not have twice as many. */
static uint32_t finer_substeps(const direct_system *system) {
    const system_plan *plan = system->plan;
    double work = system->torn ? TORN_RETRY_WORK : system->coarse ? RETRY_WORK : 0;
    double finer = lesser(lesser(SUBSTEP_GROWTH * plan->substeps, MOST_DIRECT_SUBSTEPS),
                          work / (system->body_count + system->constraint_count));
    return system->joint_count && finer >= 2 * plan->substeps ? (uint32_t)finer : 0;
}

/* Null if a sub-step proves too long; the plan then has more. */
static direct_system *run_substeps(native *self, system_plan *plan, void *memory) {
    direct_system *system = system_begin(self, plan, memory, false);
    for (uint32_t i = 0; i < plan->substeps; i++) {
        system_kick(system);
        uint32_t finer = finer_substeps(system);
        if (finer) {
            plan->substeps = finer;
            return NULL;
        }
        system_drift(system);
    }
    return system;
}

/* The sub-steps were chosen for the spins at the start. A blow can whip a light link far faster, and the step is then
 * begun again. */
void system_run(native *self, system_plan *plan, void *memory) {
    direct_system *system = NULL;
    while (!system)
        system = run_substeps(self, plan, memory);
    system_kick(system);
    system_finish(system);
}
