/* What `shove run` prints. */
#ifndef SHOVE_APP_RUN_REPORT_H
#define SHOVE_APP_RUN_REPORT_H

#include "app/run/timing.h"

/* In the order of shove_simd, ending with null. */
extern const char *const SIMD_NAMES[];

typedef struct run_result {
    shove_world *world;
    const shove_profile *last;
    const timing *times;
    step_summary step_ms;
    bool profiled;
} run_result;

void report_text(FILE *out, const run_result *result);
void report_json(FILE *out, const run_result *result);
/* One line of JSON about the last step. */
void report_trace_line(FILE *out, shove_world *world);

#endif
