/* The step is RATTLE (Andersen, 1983). For the sub-step h, the forces F, and the constraints C(x) = 0 with the Jacobian
 * J:
 *
 *     v(1/2) = v(0) + M^-1 (h/2 F + J^T p),     with p such that C(x(1)) = C(x(0))
 *     x(1)   = x(0) + h v(1/2)
 *     v(1)   = v(1/2) + M^-1 (h/2 F + J^T q),   with q such that J v(1) = 0.
 *
 * The last line of one sub-step and the first of the next are merged into one velocity update. The method is of second
 * order and symplectic, so a pendulum or a spring neither gains energy nor loses it.
 *
 * The iterative solver applies a whole sub-step's forces before it moves a body, so a system that is coupled to it does
 * too. */
#include "physics/native/direct/step.h"

#include "physics/native/direct/arena.h"
#include "physics/native/direct/impacts.h"
#include "physics/native/direct/motion.h"
#include "physics/native/direct/recovery.h"
#include "physics/native/direct/rows/contacts.h"
#include "physics/native/direct/rows/dead_centres.h"
#include "physics/native/direct/rows/joints.h"
#include "physics/native/direct/velocities.h"

static void lay_out(const native *self, const system_plan *plan, arena *from, direct_system *system,
                    tie_scratch *ties) {
    const link_ends *links = system_links(self, plan);
    size_t joints = plan->link_count[JOINTS], contacts = plan->link_count[CONTACTS];
    size_t tied = most_ties(joints), rows = contacts * CONTACT_MOST_ROWS + tied;
    for (size_t i = 0; i < joints; i++)
        rows += joint_row_count(self->joint_summaries.items[links[i].item].traits);
    ARENA_TAKE(from, system->bodies, plan->body_count + plan->supports);
    ARENA_TAKE(from, system->constraints, joints + tied + contacts);
    ARENA_TAKE(from, system->rows, rows);
    ARENA_TAKE(from, system->joints, joints + tied);
    ARENA_TAKE(from, system->contacts, contacts);
    ARENA_TAKE(from, system->matrix.diagonal, plan->body_count);
    ARENA_TAKE(from, system->matrix.blocks, plan->factor.block_count);
    ARENA_TAKE(from, system->matrix.solution, plan->body_count);
    ARENA_TAKE(from, system->matrix.inverse_pivots, plan->body_count);
    ARENA_TAKE(from, ties->last_cranks, tied ? plan->body_count : 0);
    ARENA_TAKE(from, ties->next_cranks, tied ? 2 * joints : 0);
    ARENA_TAKE(from, ties->rules, tied);
}

size_t system_size(const native *self, const system_plan *plan) {
    direct_system unused;
    arena counted = {NULL, 0};
    arena_take(&counted, 1, sizeof unused);
    lay_out(self, plan, &counted, &unused, &(tie_scratch){NULL});
    return counted.used;
}

static void load_constraints(direct_system *system, const tie_scratch *ties) {
    const native *self = system->self;
    const link_ends *links = system_links(self, system->plan);
    for (uint32_t i = 0; i < system->joint_count; i++) {
        constraint *it = &system->constraints[i];
        motion_attach(system, it, links++);
        it->joint = &system->joints[i];
        joint_rows_load(system, it, &self->joints.items[it->item], &self->joint_cores.items[it->item]);
    }
    joints_find_loops(system);
    if (system->has_loops && most_ties(system->joint_count))
        dead_centres_tie(system, ties);
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++) {
        constraint *it = &system->constraints[i];
        motion_attach(system, it, links++);
        it->contact = &system->contacts[i - system->joint_count];
        contact_rows_load(system, it);
    }
}

direct_system *system_begin(native *self, system_plan *plan, void *memory, system_use use) {
    arena from = {memory, 0};
    direct_system *system = arena_take(&from, 1, sizeof *system);
    double seconds = plan->inner ? plan->inner->seconds : self->seconds;
    *system = (direct_system){.self = self,
                              .plan = plan,
                              .matrix = matrix_for(&self->plan.orders, &plan->factor, plan->body_count),
                              .body_count = plan->body_count,
                              .joint_count = plan->link_count[JOINTS],
                              .constraint_count = plan->link_count[JOINTS] + plan->link_count[CONTACTS],
                              .seconds = seconds,
                              .substep = seconds / plan->substeps,
                              .striking = use == USE_IMPACTS,
                              .coupled = use == USE_COUPLED};
    tie_scratch ties;
    lay_out(self, plan, &from, system, &ties);
    motion_load_bodies(system);
    load_constraints(system, &ties);
    return system;
}

static void move_on(direct_system *system) {
    for (uint32_t i = 0; i < system->constraint_count; i++)
        (i < system->joint_count ? joint_rows_accept : contact_rows_accept)(system, &system->constraints[i]);
    motion_accept(system);
    for (uint32_t i = 0; i < system->joint_count; i++)
        joint_rows_aim(system, &system->constraints[i]);
}

void system_update_positions(direct_system *system) {
    move_on(system);
    system->done++;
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

static void store_forces(const direct_system *system) {
    double most_force = system->joint_count < system->constraint_count ? MOST_LEVERAGE * driving_force(system) : 0;
    for (uint32_t i = 0; i < system->plan->link_count[JOINTS]; i++)
        joint_rows_store(system, &system->constraints[i]);
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        contact_rows_store(system, &system->constraints[i], most_force);
}

void system_finish(direct_system *system) {
    system->coupled = false;
    system_bounce(system);
    store_forces(system);
    motion_store_velocities(system);
    system_recover(system);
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
    direct_system *system = system_begin(self, plan, memory, USE_ALONE);
    for (uint32_t i = 0; i < plan->substeps; i++) {
        system_update_velocities(system);
        uint32_t finer = finer_substeps(system);
        if (finer) {
            plan->substeps = finer;
            return NULL;
        }
        system_update_positions(system);
    }
    return system;
}

static bool reserve_system(const native *self, const system_plan *plan, workspace *space) {
    return ARRAY_RESERVE(self->allocator, space->systems, system_size(self, plan) / CACHE_LINE);
}

/* The sub-steps were chosen for the spins at the start. An impact can whip a light link far faster, and the step is
 * then begun again. */
bool system_run(native *self, system_plan *plan, workspace *space) {
    if (!reserve_system(self, plan, space))
        return false;
    direct_system *system = NULL;
    while (!system)
        system = run_substeps(self, plan, space->systems.items);
    system_update_velocities(system);
    system_finish(system);
    return true;
}

bool system_strike(native *self, system_plan *plan, workspace *space, double *wait) {
    if (!reserve_system(self, plan, space))
        return false;
    direct_system *system = system_begin(self, plan, space->systems.items, USE_IMPACTS);
    if (!system_pass_impacts(system, wait)) {
        system = system_begin(self, plan, space->systems.items, USE_IMPACTS);
        *wait = system_strike_at_once(system);
    }
    if (*wait == 0) {
        store_forces(system);
        motion_store_velocities(system);
        motion_store_poses(system);
    }
    return true;
}
