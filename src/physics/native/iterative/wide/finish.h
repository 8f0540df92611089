#ifndef SHOVE_NATIVE_ITERATIVE_WIDE_FINISH_H
#define SHOVE_NATIVE_ITERATIVE_WIDE_FINISH_H

#include "base/lanes/lanes.h"
#include "base/platform/jobs.h"

/* Takes the solver, and blocks of bodies. */
job_function WIDE(finish_bodies);

#endif
