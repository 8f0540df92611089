/* One kick: finds the velocities v for which M (v - before) = external + J^T impulses.
 *
 * A rigid row is a stiff penalty about its last impulse (an augmented Lagrangian), so what it yields in one kick it
 * takes back in the next. The matrix is then positive definite whatever the rows are: redundant ones share their load,
 * and contradictory ones meet at their least squares. */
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

void WIDE(system_substitute)(const direct_system *system) {
    WIDE(matrix_solve)(&system->matrix);
    system->plan->work += system->plan->factor.block_count + system->constraint_count;
}

void WIDE(system_solve_linear)(direct_system *system) {
    if (!system->factored)
        WIDE(system_factor)(system);
    find_residuals(system);
    WIDE(system_substitute)(system);
    for (uint32_t i = 0; i < system->body_count; i++)
        system->bodies[i].velocity = spatial_add(system->bodies[i].velocity, system->matrix.solution[i]);
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
        allow_play(system, it, velocity);
        for (row *measured = it->rows; measured < it->rows + it->row_count; measured++) {
            measured->speed = spatial_dot(measured->direction, velocity);
            measured->impulse = impulse_of(measured);
            measured->self_stress = 0;
        }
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
        WIDE(system_solve_linear)(system);
        bool met = laws_are_met(system, round * round);
        if (met && WIDE(relax_loops)(system))
            met = laws_are_met(system, round * round);
        WIDE(find_contradictions)(system, met);
        if (round == MOST_ROUNDS)
            return;
        if (!WIDE(stiffness_revise)(system) && met)
            return;
        if (!met)
            revise_laws(system, round);
        system->factored = false;
    }
}
