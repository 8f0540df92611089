/* One kick: finds the velocities v for which M (v - before) = external + J^T impulses.
 *
 * A rigid row is a stiff penalty about its last impulse (an augmented Lagrangian), so what it yields in one kick it
 * takes back in the next. The matrix is then positive definite whatever the rows are: redundant ones share their load,
 * and contradictory ones meet at their least squares. */
#include "physics/native/direct/motion.h"
#include "physics/native/direct/wide/laws.h"
#include "physics/native/sparse/wide/matrix.h"

void WIDE(system_guess)(direct_system *system) {
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        WIDE(rows_guess)(system, it);
        if (it->contact)
            WIDE(friction_guess)(system, it);
    }
    if (system->kind == SOLVE_DRIFTING)
        WIDE(stiffness_revise)(system);
}

KERNEL double impulse_of(const row *it) { return it->offset - it->slope * (it->speed - it->target); }

KERNEL void add_to_solution(const direct_system *system, const constraint *it, spatial impulse) {
    for (int end = 0; end < 2; end++) {
        if (!is_free_body(system, it->ends[end]))
            continue;
        spatial *sum = &system->matrix.solution[it->ends[end] - system->bodies];
        spatial applied = impulse_from_arm(impulse, &it->arms[end]);
        *sum = end ? spatial_add(*sum, applied) : spatial_sub(*sum, applied);
    }
}

/* The impulse by which each body's equation fails at the present velocities. */
static void find_residuals(const direct_system *system) {
    for (uint32_t i = 0; i < system->body_count; i++) {
        const system_body *it = &system->bodies[i];
        spatial change = spatial_sub(it->velocity, it->before);
        dvec3 moment = linear_apply(&it->world_inertia, DVEC3(change.angular));
        system->matrix.solution[i] = spatial_sub(it->external, (spatial){change.linear * it->mass, TRIPLE(moment)});
    }
    for (const constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        spatial sum = SPATIAL_ZERO;
        for (const row *added = it->rows; added < it->rows + it->row_count; added++)
            sum = spatial_add_scaled(sum, added->direction, impulse_of(added));
        add_to_solution(system, it, sum);
    }
}

static void substitute(const direct_system *system) {
    WIDE(matrix_solve)(&system->matrix);
    system->plan->work += system->plan->factor.block_count + system->constraint_count;
}

KERNEL bool is_firm(const row *it) { return it->law <= LAW_STOP && it->slope > 0; }

/* Whether a joint gives way, and one carries far more than all the bodies gain from it. */
static bool may_be_contradicted(const direct_system *system) {
    double gained = 0, carried = 0;
    bool yields = false;
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
        for (const row *held = it->rows; held < it->rows + it->row_count; held++)
            yields |= is_firm(held) && fabs(held->speed - held->target) * held->lever > SPEED_TOLERANCE + it->play;
    if (!yields)
        return false;
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        spatial change = spatial_scale(spatial_sub(it->velocity, it->before), it->mass);
        change.linear -= it->external.linear;
        change.angular *= it->radius;
        gained += sqrt(spatial_dot(change, change));
    }
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
        for (const row *held = it->rows; held < it->rows + it->row_count; held++)
            carried = greater(carried, is_firm(held) ? fabs(held->impulse) / held->lever : 0);
    return carried > SELF_STRESS_RATIO * gained;
}

KERNEL spatial solution_at(const direct_system *system, const system_body *it) {
    return is_free_body(system, it) ? system->matrix.solution[it - system->bodies] : SPATIAL_ZERO;
}

/* Rows that disagree pull against each other with the whole of their penalties, which moves nothing, but would pass for
 * load. The impulses f with the same effect and the least strain are W J H^-1 J^T f. The rest is self-stress. */
static void find_self_stress(const direct_system *system) {
    memset(system->matrix.solution, 0, system->body_count * sizeof *system->matrix.solution);
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++) {
        spatial sum = SPATIAL_ZERO;
        for (const row *held = it->rows; held < it->rows + it->row_count; held++)
            sum = spatial_add_scaled(sum, held->direction, is_firm(held) ? held->impulse : 0);
        add_to_solution(system, it, sum);
    }
    substitute(system);
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++) {
        spatial strain = relative_velocity_of(it, solution_at(system, it->ends[0]), solution_at(system, it->ends[1]));
        for (row *held = it->rows; held < it->rows + it->row_count; held++)
            held->self_stress = is_firm(held) ? held->impulse - held->slope * spatial_dot(held->direction, strain) : 0;
    }
}

static void solve_linear(direct_system *system) {
    if (!system->factored)
        WIDE(system_factor)(system);
    find_residuals(system);
    substitute(system);
    for (uint32_t i = 0; i < system->body_count; i++)
        system->bodies[i].velocity = spatial_add(system->bodies[i].velocity, system->matrix.solution[i]);
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
        allow_play(it, velocity);
        for (row *measured = it->rows; measured < it->rows + it->row_count; measured++) {
            measured->speed = spatial_dot(measured->direction, velocity);
            measured->impulse = impulse_of(measured);
            measured->self_stress = 0;
        }
    }
}

KERNEL bool has_play(const constraint *it) { return it->play > PENALTY_SPEED; }

/* Takes the self-stress off the locks that have play. Returns the work that it did, without its sign. */
static double shed_self_stress(const direct_system *system) {
    double work = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
        for (row *held = it->rows; held < it->rows + it->row_count; held++) {
            double shed = has_play(it) && held->law == LAW_LOCK ? held->self_stress : 0;
            held->offset -= shed;
            held->self_stress = shed;
            work += shed * (held->speed - held->target);
        }
    return fabs(work);
}

/* A misalignment e makes a false constraint, which takes the share x = W e^2 / I of a swing's speed in each kick, for
 * the inertia I. A true one has x far above 1. Each round leaves 2 x of the first kind, and takes 1 / x^2 of the
 * second. */
static void relax_loops(direct_system *system) {
    bool plays = false;
    for (uint32_t i = 0; i < system->joint_count; i++)
        plays |= has_play(&system->constraints[i]);
    for (int round = 0; plays && round < PLAY_ROUNDS; round++) {
        find_self_stress(system);
        if (shed_self_stress(system) <= PLAY_TOLERANCE * motion_kinetic_energy(system, false))
            return;
        solve_linear(system);
    }
}

static bool laws_are_met(const direct_system *system, double leniency) {
    for (const constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++)
        if (!WIDE(rows_are_met)(system, it, leniency) || (it->contact && !WIDE(friction_is_met)(system, it, leniency)))
            return false;
    return true;
}

/* Friction moves the loads that set its limits, which can swing to and fro. So later rounds go only half the way. */
static void revise_laws(direct_system *system, int round) {
    constraint *first = system->constraints, *end = first + system->constraint_count;
    bool struck = false;
    for (const constraint *it = first; it < end && round <= BOLD_ROUNDS && !struck; it++)
        struck = WIDE(rows_are_struck)(it);
    for (constraint *it = first; it < end; it++) {
        WIDE(rows_revise)(system, it, struck);
        if (it->contact)
            WIDE(friction_revise)(system, it, round <= BOLD_ROUNDS ? 1 : 0.5);
    }
}

/* A kick that is slow to settle is in a jumble, where small errors do not show. So the tolerances grow. */
void WIDE(system_solve)(direct_system *system) {
    for (int round = 1;; round++) {
        solve_linear(system);
        if (system->joint_count > 1 && may_be_contradicted(system))
            find_self_stress(system);
        else if (system->has_loops)
            relax_loops(system);
        if (round == MOST_ROUNDS)
            return;
        bool met = laws_are_met(system, round * round);
        if (!WIDE(stiffness_revise)(system) && met)
            return;
        if (!met)
            revise_laws(system, round);
        system->factored = false;
    }
}
