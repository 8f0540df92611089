/* Soft constraints (Catto, "Soft Constraints", 2011, and "Solver2D", 2024).
 *
 * A constraint has the error C, the speed u = J v, and the effective mass m = 1 / (J M^-1 J^T), whose inverse is called
 * its response here. With the sub-step h, and the tier's decay d and Baumgarte factor B, an iteration changes its
 * impulse p to
 *
 *     p' = (1 - d) p - m (u + B C / h).
 *
 * B / h is Box2D's bias rate, and d its impulse scale. Once p' = p, the impulse is -h (k C + c u): that of a spring and
 * damper with
 *
 *     k = m B / (d h^2),   c = m / (d h).
 *
 * So under the force F a constraint yields by (F / m) h^2 d / B, which is how plan/effort.c chooses a tier. */
#ifndef SHOVE_NATIVE_ITERATIVE_WIDE_SOFT_H
#define SHOVE_NATIVE_ITERATIVE_WIDE_SOFT_H

#include "physics/native/iterative/wide/state.h"

/* m or rad: the most error that counts as the spring's own deflection. At rest d p = -m B C / h, so |C| = (p / m) (d /
 * B) h. `speed` is p / m. The rest of an error is left to recovery, and stores no energy. */
KERNEL wide explained_error(const solver *work, wide speed, wide decay_over_baumgarte) {
    float softness = (float)LEAST_SUBSTEPS / (float)work->tuning.substeps;
    return speed * decay_over_baumgarte * (LOAD_ALLOWANCE * work->substep) + UNLOADED_DEFLECTION * softness * softness;
}

KERNEL void ask_for_recovery(solver *work, mask lanes) {
    if (any(lanes) && !work->overlapping)
        work->overlapping = true;
}

/* B C / h: the speed at which a joint's error is to be closed. */
KERNEL wide joint_bias(const solver *work, wide error) {
    return wide_clamp(error * work->tuning.joint_baumgarte, splat(-MOST_CORRECTION), splat(MOST_CORRECTION)) *
           work->rate;
}

/* The same for a contact or a limit, whose error is its gap. An open gap may close freely within the sub-step, as far
 * as CUSHION (a speculative contact):
 *
 *     bias = max(B C, C - CUSHION) / h. */
KERNEL wide one_sided_bias(const solver *work, wide gap, wide baumgarte) {
    return wide_max(wide_max(gap * baumgarte, splat(-MOST_CORRECTION)), gap - CUSHION) * work->rate;
}

#endif
