/* Building, factoring and solving a matrix of blocks. */
#ifndef SHOVE_NATIVE_SPARSE_WIDE_MATRIX_H
#define SHOVE_NATIVE_SPARSE_WIDE_MATRIX_H

#include "base/lanes/lanes.h"
#include "physics/native/sparse/matrix.h"

/* As L D L^T. It overwrites `solution`. */
void WIDE(matrix_factor)(const block_matrix *matrix);
/* Replaces `solution` with the inverse times it. */
void WIDE(matrix_solve)(const block_matrix *matrix);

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

/* Adds J^T W J, for a link whose weight W answers the motion of one end's point against the other's. The later end is
 * left out if it is not below the matrix's count. */
KERNEL void matrix_add_link(const block_matrix *matrix, const block6 *weight, uint32_t earlier,
                            const triple *earlier_arm, uint32_t later, const triple *later_arm, uint32_t block) {
    block6 shifted;
    shift_columns(weight, earlier_arm, &shifted);
    add_shifted_rows(&matrix->diagonal[earlier], &shifted, earlier_arm, false);
    if (later >= matrix->count)
        return;
    shift_columns(weight, later_arm, &shifted);
    add_shifted_rows(&matrix->diagonal[later], &shifted, later_arm, false);
    add_shifted_rows(&matrix->blocks[block], &shifted, earlier_arm, true);
}

#endif
