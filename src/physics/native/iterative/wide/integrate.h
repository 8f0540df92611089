#ifndef SHOVE_NATIVE_ITERATIVE_WIDE_INTEGRATE_H
#define SHOVE_NATIVE_ITERATIVE_WIDE_INTEGRATE_H

#include "base/lanes/lanes.h"
#include "base/platform/jobs.h"

/* Each takes the solver, and blocks of bodies. */
job_function WIDE(start_bodies), WIDE(advance_bodies), WIDE(advance_bodies_afresh), WIDE(advance_bodies_last),
    WIDE(set_velocities_aside);

#endif
