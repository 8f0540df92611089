/* One velocity update: finds the velocities v and the rows' impulses p for which
 *
 *     M (v - before) = external + J^T p,   p = offset - slope (J v - target).
 *
 * The second equation is each row's force model, made linear (linearise.h). It is solved, the models are made linear
 * again about the result, and so on until they are met.
 *
 * A rigid row is a stiff penalty about its last impulse (an augmented Lagrangian; Hestenes, 1969), so what it yields in
 * one update it takes back in the next. The matrix is then positive definite whatever the rows are: redundant ones
 * share their load, and contradictory ones meet at their least squares. */
#include "physics/native/direct/wide/solve.h"

#include "physics/native/direct/wide/friction.h"
#include "physics/native/direct/wide/linear_solve.h"
#include "physics/native/direct/wide/linearise.h"
#include "physics/native/direct/wide/self_stress.h"
#include "physics/native/direct/wide/stiffness.h"

void WIDE(system_guess)(direct_system *system) {
    for (constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++) {
        WIDE(rows_guess)(system, it);
        if (it->contact)
            WIDE(friction_guess)(system, it);
    }
    if (system->kind == SOLVE_SUBSTEP)
        WIDE(stiffness_revise)(system);
}

static bool models_are_met(const direct_system *system, double leniency) {
    for (const constraint *it = system->constraints; it < system->constraints + system->constraint_count; it++)
        if (!WIDE(rows_are_met)(system, it, leniency) || (it->contact && !WIDE(friction_is_met)(system, it, leniency)))
            return false;
    return true;
}

/* Friction moves the loads that set its limits, which can swing to and fro. So later rounds go only part of the way. */
static void relinearise(direct_system *system, int round) {
    constraint *first = system->constraints, *end = first + system->constraint_count;
    bool struck = false;
    for (const constraint *it = first; it < end && round <= BOLD_ROUNDS && !struck; it++)
        struck = WIDE(rows_are_struck)(it);
    for (constraint *it = first; it < end; it++) {
        WIDE(rows_revise)(system, it, struck);
        if (it->contact)
            WIDE(friction_revise)(system, it, round <= BOLD_ROUNDS ? 1 : FRICTION_RELAXATION);
    }
}

/* A velocity update that is slow to settle is in a disordered heap, where small errors do not show. So the tolerances
 * grow. */
void WIDE(system_solve)(direct_system *system) {
    for (int round = 1;; round++) {
        WIDE(system_solve_linear)(system);
        bool met = models_are_met(system, round * round);
        if (met && WIDE(relax_loops)(system))
            met = models_are_met(system, round * round);
        WIDE(find_contradictions)(system, met);
        if (round == MOST_ROUNDS)
            return;
        if (!WIDE(stiffness_revise)(system) && met)
            return;
        if (!met)
            relinearise(system, round);
        system->factored = false;
    }
}
