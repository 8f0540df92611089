#ifndef SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_GENERAL_H
#define SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_GENERAL_H

#include "base/lanes/lanes.h"
#include "base/platform/jobs.h"

/* Takes a stage_job. */
job_function WIDE(solve_general_joints);

#endif
