/* Blocks are worked on a row at a time, as vectors. Column j keeps the blocks H_jk of its later neighbours k. Factoring
 * turns those into Y = L^-1 H_jk, and the diagonal block into D L^T. Substitution is used throughout: an inverted pivot
 * block would lose the light bodies beside the penalties. */
#include "physics/native/direct/wide/matrix.h"

static void start_blocks(const direct_system *system) {
    for (uint32_t i = 0; i < system->body_count; i++) {
        const system_body *it = &system->bodies[i];
        const linear_map *inertia = &it->world_inertia;
        triple zero = {0, 0, 0, 0};
        system->diagonal[i] = (block6){{{{it->mass, 0, 0, 0}, zero},
                                        {{0, it->mass, 0, 0}, zero},
                                        {{0, 0, it->mass, 0}, zero},
                                        {zero, TRIPLE(inertia->x)},
                                        {zero, TRIPLE(inertia->y)},
                                        {zero, TRIPLE(inertia->z)}}};
    }
    memset(system->blocks, 0, system->columns[system->body_count] * sizeof *system->blocks);
}

/* W: how the constraint's impulse answers the relative velocity at its point. False if it does not. */
KERNEL bool weigh_rows(const constraint *it, block6 *weight) {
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

/* W X, where X takes a body's velocity to that at the arm's end. */
KERNEL void shift_columns(const block6 *weight, const triple *arm, block6 *shifted) {
    UNROLLED for (int i = 0; i < 6; i++) shifted->rows[i] = impulse_from_arm(weight->rows[i], arm);
}

/* Adds X^T times the block, with a sign. */
KERNEL void add_shifted_rows(block6 *sum, const block6 *added, const triple *arm, bool negated) {
    UNROLLED for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        spatial moment = spatial_sub_scaled(spatial_add_scaled(added->rows[3 + i], added->rows[k], (*arm)[j]),
                                            added->rows[j], (*arm)[k]);
        sum->rows[i] = negated ? spatial_sub(sum->rows[i], added->rows[i]) : spatial_add(sum->rows[i], added->rows[i]);
        sum->rows[3 + i] = negated ? spatial_sub(sum->rows[3 + i], moment) : spatial_add(sum->rows[3 + i], moment);
    }
}

static void add_constraint(const direct_system *system, const constraint *it) {
    block6 weight, shifted;
    if (!weigh_rows(it, &weight))
        return;
    int first = it->ends[1] < it->ends[0], second = !first;
    shift_columns(&weight, &it->arms[first], &shifted);
    add_shifted_rows(&system->diagonal[it->ends[first] - system->bodies], &shifted, &it->arms[first], false);
    if (!is_free_body(system, it->ends[second]))
        return;
    shift_columns(&weight, &it->arms[second], &shifted);
    add_shifted_rows(&system->diagonal[it->ends[second] - system->bodies], &shifted, &it->arms[second], false);
    add_shifted_rows(&system->blocks[it->block], &shifted, &it->arms[first], true);
}

/* A pivot is what is left of a body's mass once far larger terms have cancelled, so it is kept above their rounding. A
 * locked axis has an infinite one, whose inverse is 0: that takes its row and column out of the matrix. */
KERNEL void factor_pivots(block6 *pivots, const spatial *unreduced, const spatial *freedom, spatial *inverses) {
    block6 rows = *pivots;
    double found[6];
    UNROLLED for (int i = 0; i < 6; i++) {
        double pivot = greater(spatial_at(&rows.rows[i], i), LEAST_PIVOT_SHARE * spatial_at(unreduced, i));
        found[i] = spatial_at(freedom, i) / pivot;
        spatial multipliers = spatial_scale(rows.rows[i], found[i]);
        UNROLLED for (int j = i + 1; j < 6; j++) rows.rows[j] =
            spatial_sub_scaled(rows.rows[j], multipliers, spatial_at(&rows.rows[i], j));
        pivots->rows[i] = multipliers;
    }
    *inverses = (spatial){{found[0], found[1], found[2], 0}, {found[3], found[4], found[5], 0}};
}

KERNEL void reduce_block(block6 *reduced, const block6 *pivots) {
    block6 rows = *reduced;
    UNROLLED for (int i = 0; i < 5; i++) UNROLLED for (int j = i + 1; j < 6; j++) rows.rows[j] =
        spatial_sub_scaled(rows.rows[j], rows.rows[i], spatial_at(&pivots->rows[i], j));
    *reduced = rows;
}

/* Takes left^T right from the block. */
KERNEL void subtract_product(block6 *from, const block6 *left, const block6 *right) {
    UNROLLED for (int i = 0; i < 6; i++) {
        spatial sum = from->rows[i];
        UNROLLED for (int k = 0; k < 6; k++) sum =
            spatial_sub_scaled(sum, right->rows[k], spatial_at(&left->rows[k], i));
        from->rows[i] = sum;
    }
}

/* The Schur complement: H_kl loses Y_k^T D^-1 Y_l, for each two neighbours k and l. */
static void eliminate(const direct_system *system, uint32_t column) {
    uint32_t first = system->columns[column], end = system->columns[column + 1];
    for (uint32_t at = first; at < end; at++)
        reduce_block(&system->blocks[at], &system->diagonal[column]);
    for (uint32_t at = first; at < end; at++) {
        uint32_t neighbour = system->neighbours[at], target = system->columns[neighbour];
        block6 scaled;
        UNROLLED for (int i = 0; i < 6; i++) scaled.rows[i] =
            spatial_scale(system->blocks[at].rows[i], spatial_at(&system->inverse_pivots[column], i));
        subtract_product(&system->diagonal[neighbour], &scaled, &system->blocks[at]);
        for (uint32_t later = at + 1; later < end; later++) {
            while (system->neighbours[target] != system->neighbours[later])
                target++;
            subtract_product(&system->blocks[target], &scaled, &system->blocks[later]);
        }
    }
}

void WIDE(matrix_factor)(direct_system *system) {
    start_blocks(system);
    for (uint32_t i = 0; i < system->constraint_count; i++)
        add_constraint(system, &system->constraints[i]);
    for (uint32_t i = 0; i < system->body_count; i++) {
        const spatial *rows = system->diagonal[i].rows;
        system->inverse_pivots[i] = (spatial){{rows[0].linear[0], rows[1].linear[1], rows[2].linear[2], 0},
                                              {rows[3].angular[0], rows[4].angular[1], rows[5].angular[2], 0}};
    }
    for (uint32_t i = 0; i < system->body_count; i++) {
        spatial unreduced = system->inverse_pivots[i];
        factor_pivots(&system->diagonal[i], &unreduced, &system->bodies[i].freedom, &system->inverse_pivots[i]);
        eliminate(system, i);
    }
    system->factored = true;
    system->plan->work += system->plan->products + system->constraint_count;
}

KERNEL void substitute_forward(const direct_system *system, uint32_t column) {
    const block6 *pivots = &system->diagonal[column];
    double x[6];
    UNROLLED for (int i = 0; i < 6; i++) {
        x[i] = spatial_at(&system->solution[column], i);
        UNROLLED for (int k = 0; k < i; k++) x[i] -= x[k] * spatial_at(&pivots->rows[k], i);
    }
    UNROLLED for (int i = 0; i < 6; i++) x[i] *= spatial_at(&system->inverse_pivots[column], i);
    system->solution[column] = (spatial){{x[0], x[1], x[2], 0}, {x[3], x[4], x[5], 0}};
    for (uint32_t at = system->columns[column]; at < system->columns[column + 1]; at++) {
        spatial *later = &system->solution[system->neighbours[at]], sum = *later;
        UNROLLED for (int i = 0; i < 6; i++) sum = spatial_sub_scaled(sum, system->blocks[at].rows[i], x[i]);
        *later = sum;
    }
}

KERNEL void substitute_back(const direct_system *system, uint32_t column) {
    const block6 *pivots = &system->diagonal[column];
    double x[6], taken[6] = {0, 0, 0, 0, 0, 0};
    for (uint32_t at = system->columns[column]; at < system->columns[column + 1]; at++) {
        spatial later = system->solution[system->neighbours[at]];
        UNROLLED for (int i = 0; i < 6; i++) taken[i] += spatial_dot(system->blocks[at].rows[i], later);
    }
    UNROLLED for (int i = 5; i >= 0; i--) {
        x[i] = spatial_at(&system->solution[column], i) - taken[i] * spatial_at(&system->inverse_pivots[column], i);
        UNROLLED for (int k = 5; k > i; k--) x[i] -= x[k] * spatial_at(&pivots->rows[i], k);
    }
    system->solution[column] = (spatial){{x[0], x[1], x[2], 0}, {x[3], x[4], x[5], 0}};
}

void WIDE(matrix_solve)(const direct_system *system) {
    for (uint32_t column = 0; column < system->body_count; column++)
        substitute_forward(system, column);
    for (uint32_t column = system->body_count; column-- > 0;)
        substitute_back(system, column);
    system->plan->work += system->columns[system->body_count] + system->constraint_count;
}
