/* The work that a step costs each account. */
#ifndef SHOVE_ODE_WORK_H
#define SHOVE_ODE_WORK_H

#include "physics/ode/state.h"

/* Counts each account's work, once a step's contacts and joints are listed. */
void ode_count_work(ode_backend *self);

#endif
