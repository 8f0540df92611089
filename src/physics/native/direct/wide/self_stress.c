/* Self-stress: impulses by which joints only pull against each other. The impulses with the same effect as f and the
 * least strain are W J H^-1 J^T f, and the rest of f is self-stress. */
#include "physics/native/direct/wide/self_stress.h"

#include "physics/native/direct/motion.h"
#include "physics/native/direct/wide/linear_solve.h"

KERNEL bool is_rigid(const row *it) { return it->model <= MODEL_STOP && it->slope > 0; }

KERNEL bool has_play(const constraint *it, const row *of) {
    return it->play > PENALTY_SPEED && of->model == MODEL_LOCK;
}

KERNEL spatial solution_at(const direct_system *system, const system_body *it) {
    return is_free_body(system, it) ? system->matrix.solution[it - system->bodies] : SPATIAL_ZERO;
}

/* Each row's `self_stress` holds its part of f, and is left with the self-stress in that. */
static void project(const direct_system *system) {
    memset(system->matrix.solution, 0, system->body_count * sizeof *system->matrix.solution);
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++) {
        spatial sum = SPATIAL_ZERO;
        for (const row *held = it->rows; held < it->rows + it->row_count; held++)
            sum = spatial_add_scaled(sum, held->direction, held->self_stress);
        add_to_solution(system, it, sum);
    }
    WIDE(system_substitute)(system);
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++) {
        spatial strain = relative_velocity_of(it, solution_at(system, it->ends[0]), solution_at(system, it->ends[1]));
        for (row *held = it->rows; held < it->rows + it->row_count; held++)
            held->self_stress -= is_rigid(held) ? held->slope * spatial_dot(held->direction, strain) : 0;
    }
}

static void clear_self_stress(const direct_system *system) {
    for (row *it = system->rows; it < system->rows + system->row_count; it++)
        it->self_stress = 0;
}

/* N s: the most in any row. */
static double most_self_stress(const direct_system *system) {
    double most = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
        for (const row *held = it->rows; held < it->rows + it->row_count; held++)
            most = greater(most, fabs(held->self_stress) / held->lever);
    return most;
}

/* N s: all that the constraints have given the bodies in this velocity update. */
static double gained_impulse(const direct_system *system) {
    double gained = 0;
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        spatial change = spatial_scale(spatial_sub(it->velocity, it->before), it->mass);
        change.linear -= it->external.linear;
        change.angular *= it->radius;
        gained += sqrt(spatial_dot(change, change));
    }
    return gained;
}

/* Rows that disagree pull against each other with the whole of their penalties, which would pass for load. A true load
 * on a long lever, as in a truss, also looks partly like self-stress; but it does not make its joints give way. */
void WIDE(find_contradictions)(const direct_system *system, bool settled) {
    const constraint *first = system->constraints, *end = first + system->joint_count;
    double carried = 0;
    bool yields = false;
    for (const constraint *it = first; it < end; it++)
        for (const row *held = it->rows; held < it->rows + it->row_count; held++) {
            carried = greater(carried, is_rigid(held) ? fabs(held->impulse) / held->lever : 0);
            yields |= is_rigid(held) && fabs(held->speed - held->target) * held->lever > SPEED_TOLERANCE + it->play;
        }
    if (!(yields ? system->joint_count > 1 : system->has_loops && settled) ||
        carried <= (yields ? SELF_STRESS_RATIO : 1) * gained_impulse(system))
        return;
    for (const constraint *it = first; it < end; it++)
        for (row *held = it->rows; held < it->rows + it->row_count; held++)
            held->self_stress = is_rigid(held) ? held->impulse : 0;
    project(system);
    if (!yields && most_self_stress(system) < (1 - 1 / SELF_STRESS_RATIO) * carried)
        clear_self_stress(system);
}

/* J: what the rows' `self_stress` takes as the joints with play give way. Any other row's is dropped. */
static double braking_work(const direct_system *system) {
    double work = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
        for (row *held = it->rows; held < it->rows + it->row_count; held++) {
            held->self_stress = has_play(it, held) ? held->self_stress : 0;
            work -= held->self_stress * (held->speed - held->target);
        }
    return work;
}

/* Finds the self-stress in what the joints with play have added in this velocity update; what they brought from the
 * last is a true load. Returns whether it is much of that, and takes more than the harmless work. What is not found
 * would build up in the multipliers, until they forget as much. */
static bool find_braking(const direct_system *system, double harmless) {
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
        for (row *held = it->rows; held < it->rows + it->row_count; held++)
            held->self_stress = has_play(it, held) ? held->impulse - held->multiplier : 0;
    double whole = braking_work(system);
    if (whole > MULTIPLIER_DECAY * harmless) {
        project(system);
        return braking_work(system) > greater(harmless, BRAKING_SHARE * whole);
    }
    clear_self_stress(system);
    return false;
}

/* A misalignment e makes a false constraint, which takes the share x = W e^2 / I of a swing's speed in each velocity
 * update, for the inertia I. A true one has x far above 1. A round leaves 2 x of the first kind, and takes 1 / x^2 of
 * the second. */
bool WIDE(relax_loops)(direct_system *system) {
    if (!system->has_loops)
        return false;
    double harmless =
        PLAY_TOLERANCE * motion_kinetic_energy(system, false) + system->mass * SPEED_TOLERANCE * SPEED_TOLERANCE;
    int round = 0;
    for (; round < PLAY_ROUNDS && find_braking(system, harmless); round++) {
        for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++)
            for (row *held = it->rows; held < it->rows + it->row_count; held++)
                held->offset -= held->self_stress;
        WIDE(system_solve_linear)(system);
    }
    return round > 0;
}
