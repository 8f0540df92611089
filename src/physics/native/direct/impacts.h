/* Bounces in a system. */
#ifndef SHOVE_NATIVE_DIRECT_IMPACTS_H
#define SHOVE_NATIVE_DIRECT_IMPACTS_H

#include "physics/native/direct/system.h"

/* Gives each contact that has been struck its rebound, all at once. */
void system_bounce(direct_system *system);
/* Solves the impacts at an inner step's start, and sets `wait` to 0; with none, to the time until the first. False if
 * they cannot be solved in turn: the system must then be begun again, and struck at once, which returns the same. */
bool system_pass_impacts(direct_system *system, double *wait);
double system_strike_at_once(direct_system *system);

#endif
