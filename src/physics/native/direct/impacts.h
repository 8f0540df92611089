/* Bounces in a system. */
#ifndef SHOVE_NATIVE_DIRECT_IMPACTS_H
#define SHOVE_NATIVE_DIRECT_IMPACTS_H

#include "physics/native/direct/system.h"

/* Gives each contact that has been struck its rebound, all at once. */
void system_bounce(direct_system *system);
/* Solves the impacts at an inner step's start, and returns 0. With none, it returns the time until the first. */
double system_pass_impacts(direct_system *system);

#endif
