/* Solves a system for its rows' present lines. With W the diagonal matrix of their slopes, the velocities change by
 * H^-1 r, where
 *
 *     H = M + J^T W J,   r = external - M (v - before) + J^T p(v).
 *
 * H has a 6 by 6 block for each body, and for each two that are joined. */
#include "physics/native/direct/wide/linear_solve.h"

#include "physics/native/direct/wide/linearise.h"
#include "physics/native/sparse/wide/matrix.h"

static void start_blocks(const direct_system *system) {
    for (uint32_t i = 0; i < system->body_count; i++) {
        const system_body *it = &system->bodies[i];
        const linear_map *inertia = &it->world_inertia;
        system->matrix.inverse_pivots[i] = it->freedom;
        triple zero = {0, 0, 0, 0};
        system->matrix.diagonal[i] = (block6){{{{it->mass, 0, 0, 0}, zero},
                                               {{0, it->mass, 0, 0}, zero},
                                               {{0, 0, it->mass, 0}, zero},
                                               {zero, TRIPLE(inertia->x)},
                                               {zero, TRIPLE(inertia->y)},
                                               {zero, TRIPLE(inertia->z)}}};
    }
    memset(system->matrix.blocks, 0, system->matrix.columns[system->body_count] * sizeof *system->matrix.blocks);
}

/* W: how the constraint's impulse answers the relative velocity at its point. False if it does not. */
KERNEL bool sum_slopes(const constraint *it, block6 *weight) {
    bool any_slope = false;
    UNROLLED for (int i = 0; i < 6; i++) weight->rows[i] = SPATIAL_ZERO;
    for (const row *added = it->rows; added < it->rows + it->row_count; added++) {
        if (added->slope == 0)
            continue;
        spatial scaled = spatial_scale(added->direction, added->slope);
        UNROLLED for (int i = 0; i < 6; i++) weight->rows[i] =
            spatial_add_scaled(weight->rows[i], scaled, spatial_at(&added->direction, i));
        any_slope = true;
    }
    return any_slope;
}

static void add_constraint(const direct_system *system, const constraint *it) {
    block6 weight;
    int first = it->ends[1] < it->ends[0];
    if (sum_slopes(it, &weight))
        matrix_add_link(&system->matrix, &weight, (uint32_t)(it->ends[first] - system->bodies), &it->arms[first],
                        (uint32_t)(it->ends[!first] - system->bodies), &it->arms[!first], it->block);
}

void WIDE(system_factor)(direct_system *system) {
    start_blocks(system);
    for (uint32_t i = 0; i < system->constraint_count; i++)
        add_constraint(system, &system->constraints[i]);
    WIDE(matrix_factor)(&system->matrix);
    system->factored = true;
    system->plan->work += system->plan->factor.products + system->constraint_count;
}

KERNEL double impulse_of(const row *it) { return it->offset - it->slope * (it->speed - it->target); }

/* r: the impulse by which each body's equation fails at the present velocities. */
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
