/* What the rows of joints and contacts share. */
#ifndef SHOVE_NATIVE_DIRECT_ROWS_ROWS_H
#define SHOVE_NATIVE_DIRECT_ROWS_ROWS_H

#include "physics/native/direct/system.h"

/* In a row's `slot`: a pin's, a sway's or a contact's. */
enum { NO_SLOT = JOINT_MOST_ROWS };

static inline row *rows_add(direct_system *system, constraint *it, row_law law, double force) {
    row *added = &it->rows[it->row_count++];
    system->row_count++;
    added->law = (uint8_t)law;
    added->slot = NO_SLOT;
    added->sign = 1;
    added->lever = 1;
    added->force = force;
    added->curvature = added->total = added->impulse = added->self_stress = added->target = added->slope = 0;
    added->least = law == LAW_STOP ? 0 : -INFINITY;
    added->most = INFINITY;
    return added;
}

static inline bool row_is_closed(const constraint *it, const row *stop) {
    return stop->error * stop->lever <= scaled_length(it, TOUCHING_GAP);
}

/* The error that recovery is to take out of a lock or a stop, in its own unit: all but half the slop, once it has
 * passed the slop. */
static inline double row_excess(const constraint *it, const row *firm, double error) {
    double slop = scaled_length(it, it->joint ? JOINT_SLOP : RECOVERY_SLOP);
    error = firm->law == LAW_STOP ? lesser(error, 0) : error;
    return fabs(error) * firm->lever <= slop ? 0 : error - copysign(0.5 * slop / firm->lever, error);
}

/* For a lock or a stop. A sub-step keeps an error as it is, and only recovery takes it out: so an error gives neither
 * energy nor load. An open stop may close within a sub-step, and has no say in the step's last velocities. */
static inline void row_set_target(const direct_system *system, const constraint *it, row *firm) {
    bool open = firm->law == LAW_STOP && !row_is_closed(it, firm);
    if (system->kind == SOLVE_DRIFTING)
        firm->target = -((open ? firm->error : 0) + firm->curvature) / system->substep;
    else if (system->kind == SOLVE_POSITIONS)
        firm->target = -(open ? firm->error : row_excess(it, firm, firm->error)) / system->substep;
    else
        firm->target = open ? -(double)MOST_FORCE : 0;
}

#endif
