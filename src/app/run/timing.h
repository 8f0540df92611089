/* Where the time of a run went. */
#ifndef SHOVE_APP_RUN_TIMING_H
#define SHOVE_APP_RUN_TIMING_H

#include <stdio.h>

#include "base/keymap.h"
#include "shove/shove.h"

/* An island that got extra work, known by one of its objects. */
typedef struct busy_island {
    shove_id object;
    uint64_t steps;
    uint32_t bodies, constraints, substeps, direct; /* the most in any step */
} busy_island;

/* It starts zeroed. */
typedef struct timing {
    ARRAY(double) step_seconds;
    ARRAY(shove_stage_time) stages; /* totals */
    ARRAY(busy_island) islands;
    keymap island_indices; /* by object */
} timing;

/* Each is false when out of memory. */
bool timing_add_step(timing *times, double seconds);
bool timing_add_profile(timing *times, const shove_profile *profile);
void timing_release(timing *times);

/* Milliseconds; all 0 when there were no steps. */
typedef struct step_summary {
    double mean, median, p99, max;
} step_summary;

/* Ends the measuring: it sorts the steps by time, and the islands by their work. */
step_summary timing_finish(timing *times);

#endif
