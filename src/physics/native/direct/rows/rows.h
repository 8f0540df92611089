/* What the rows of joints and contacts share. */
#ifndef SHOVE_NATIVE_DIRECT_ROWS_ROWS_H
#define SHOVE_NATIVE_DIRECT_ROWS_ROWS_H

#include "physics/native/direct/system.h"

/* In a row's `slot`: a point constraint's, a lateral row's or a contact's. */
enum { NO_SLOT = JOINT_MOST_ROWS };

static inline row *rows_add(direct_system *system, constraint *it, row_model model, double force) {
    row *added = &it->rows[it->row_count++];
    system->row_count++;
    added->model = (uint8_t)model;
    added->slot = NO_SLOT;
    added->sign = 1;
    added->lever = 1;
    added->force = force;
    added->curvature = added->total = added->impulse = added->self_stress = added->target = added->slope = 0;
    added->least = model == MODEL_STOP ? 0 : -INFINITY;
    added->most = INFINITY;
    return added;
}

static inline bool row_is_closed(const constraint *it, const row *stop) {
    return stop->error * stop->lever <= scaled_length(it, TOUCHING_GAP);
}

/* The error that recovery is to take out of a lock or a stop, in its own unit: all but half the slop, once it has
 * passed the slop. */
static inline double row_excess(const constraint *it, const row *rigid, double error) {
    double slop = scaled_length(it, it->joint ? JOINT_SLOP : RECOVERY_SLOP);
    error = rigid->model == MODEL_STOP ? lesser(error, 0) : error;
    return fabs(error) * rigid->lever <= slop ? 0 : error - copysign(0.5 * slop / rigid->lever, error);
}

/* The speed that a lock or a stop aims for, given its error C, its curvature K and the sub-step h:
 *
 *     in a sub-step   -K / h, or -(C + K) / h for an open stop
 *     at the end      0, and an open stop has no say
 *     in recovery     -excess / h, or -C / h for an open stop.
 *
 * So a sub-step keeps an error as it is, and only recovery takes it out: an error gives neither energy nor load. */
static inline void row_set_target(const direct_system *system, const constraint *it, row *rigid) {
    bool open = rigid->model == MODEL_STOP && !row_is_closed(it, rigid);
    if (system->kind == SOLVE_SUBSTEP)
        rigid->target = -((open ? rigid->error : 0) + rigid->curvature) / system->substep;
    else if (system->kind == SOLVE_POSITIONS)
        rigid->target = -(open ? rigid->error : row_excess(it, rigid, rigid->error)) / system->substep;
    else
        rigid->target = open ? -(double)MOST_FORCE : 0;
}

#endif
