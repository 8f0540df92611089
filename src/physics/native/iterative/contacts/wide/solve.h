#ifndef SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_SOLVE_H
#define SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_SOLVE_H

#include "base/lanes/lanes.h"
#include "base/platform/jobs.h"

/* Takes a stage_job. */
job_function WIDE(solve_contacts);

#endif
