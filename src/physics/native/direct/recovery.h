#ifndef SHOVE_NATIVE_DIRECT_RECOVERY_H
#define SHOVE_NATIVE_DIRECT_RECOVERY_H

#include "physics/native/direct/system.h"

/* One step of Newton's method on the errors, no faster than RECOVERY_SPEED, and shortened until it pays. So constraints
 * that cannot all be met come to rest, and do not lift their bodies for ever. */
void system_recover(direct_system *system);

#endif
