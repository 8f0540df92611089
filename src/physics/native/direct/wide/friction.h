#ifndef SHOVE_NATIVE_DIRECT_WIDE_FRICTION_H
#define SHOVE_NATIVE_DIRECT_WIDE_FRICTION_H

#include "base/lanes/lanes.h"
#include "physics/native/direct/system.h"

void WIDE(friction_guess)(const direct_system *system, constraint *it);
bool WIDE(friction_is_met)(const direct_system *system, const constraint *it, double leniency);
/* The limit goes this share of the way to what the points now give. */
void WIDE(friction_revise)(const direct_system *system, constraint *it, double share);

#endif
