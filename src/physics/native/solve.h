/* Runs the plan's groups on the threads. */
#ifndef SHOVE_NATIVE_SOLVE_H
#define SHOVE_NATIVE_SOLVE_H

#include "physics/native/state.h"

/* Solves the groups that are on trial, and only stores their results; or solves all the others, and moves every body.
 * False when out of memory. */
bool groups_solve(native *self, bool trial);

#endif
