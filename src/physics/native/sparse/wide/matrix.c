/* Blocks are worked on a row at a time, as vectors. Column j keeps the blocks H_jk of its later neighbours k. Factoring
 * turns those into Y = L^-1 H_jk, and the diagonal block into D L^T. Substitution is used throughout: an inverted pivot
 * block would lose the light bodies beside the penalties. */
#include "physics/native/sparse/wide/matrix.h"

#include "physics/native/constants.h"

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
static void eliminate(const block_matrix *matrix, uint32_t column) {
    uint32_t first = matrix->columns[column], end = matrix->columns[column + 1];
    for (uint32_t at = first; at < end; at++)
        reduce_block(&matrix->blocks[at], &matrix->diagonal[column]);
    for (uint32_t at = first; at < end; at++) {
        uint32_t neighbour = matrix->neighbours[at], target = matrix->columns[neighbour];
        block6 scaled;
        UNROLLED for (int i = 0; i < 6; i++) scaled.rows[i] =
            spatial_scale(matrix->blocks[at].rows[i], spatial_at(&matrix->inverse_pivots[column], i));
        subtract_product(&matrix->diagonal[neighbour], &scaled, &matrix->blocks[at]);
        for (uint32_t later = at + 1; later < end; later++) {
            while (matrix->neighbours[target] != matrix->neighbours[later])
                target++;
            subtract_product(&matrix->blocks[target], &scaled, &matrix->blocks[later]);
        }
    }
}

void WIDE(matrix_factor)(const block_matrix *matrix) {
    for (uint32_t i = 0; i < matrix->count; i++) {
        const spatial *rows = matrix->diagonal[i].rows;
        matrix->solution[i] = (spatial){{rows[0].linear[0], rows[1].linear[1], rows[2].linear[2], 0},
                                        {rows[3].angular[0], rows[4].angular[1], rows[5].angular[2], 0}};
    }
    for (uint32_t i = 0; i < matrix->count; i++) {
        spatial freedom = matrix->inverse_pivots[i];
        factor_pivots(&matrix->diagonal[i], &matrix->solution[i], &freedom, &matrix->inverse_pivots[i]);
        eliminate(matrix, i);
    }
}

KERNEL void substitute_forward(const block_matrix *matrix, uint32_t column) {
    const block6 *pivots = &matrix->diagonal[column];
    double x[6];
    UNROLLED for (int i = 0; i < 6; i++) {
        x[i] = spatial_at(&matrix->solution[column], i);
        UNROLLED for (int k = 0; k < i; k++) x[i] -= x[k] * spatial_at(&pivots->rows[k], i);
    }
    UNROLLED for (int i = 0; i < 6; i++) x[i] *= spatial_at(&matrix->inverse_pivots[column], i);
    matrix->solution[column] = (spatial){{x[0], x[1], x[2], 0}, {x[3], x[4], x[5], 0}};
    for (uint32_t at = matrix->columns[column]; at < matrix->columns[column + 1]; at++) {
        spatial *later = &matrix->solution[matrix->neighbours[at]], sum = *later;
        UNROLLED for (int i = 0; i < 6; i++) sum = spatial_sub_scaled(sum, matrix->blocks[at].rows[i], x[i]);
        *later = sum;
    }
}

KERNEL void substitute_back(const block_matrix *matrix, uint32_t column) {
    const block6 *pivots = &matrix->diagonal[column];
    double x[6], taken[6] = {0, 0, 0, 0, 0, 0};
    for (uint32_t at = matrix->columns[column]; at < matrix->columns[column + 1]; at++) {
        spatial later = matrix->solution[matrix->neighbours[at]];
        UNROLLED for (int i = 0; i < 6; i++) taken[i] += spatial_dot(matrix->blocks[at].rows[i], later);
    }
    UNROLLED for (int i = 5; i >= 0; i--) {
        x[i] = spatial_at(&matrix->solution[column], i) - taken[i] * spatial_at(&matrix->inverse_pivots[column], i);
        UNROLLED for (int k = 5; k > i; k--) x[i] -= x[k] * spatial_at(&pivots->rows[i], k);
    }
    matrix->solution[column] = (spatial){{x[0], x[1], x[2], 0}, {x[3], x[4], x[5], 0}};
}

void WIDE(matrix_solve)(const block_matrix *matrix) {
    for (uint32_t column = 0; column < matrix->count; column++)
        substitute_forward(matrix, column);
    for (uint32_t column = matrix->count; column-- > 0;)
        substitute_back(matrix, column);
}
