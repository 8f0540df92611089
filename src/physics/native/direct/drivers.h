/* Scripted bodies that pull on a system's joints. Nothing can stop one, so if it drags a build into the ground its
 * joint must open. Until it did, a link that turned towards a toggle would be a lever without limit. */
#ifndef SHOVE_NATIVE_DIRECT_DRIVERS_H
#define SHOVE_NATIVE_DIRECT_DRIVERS_H

#include "physics/native/direct/system.h"

/* Whether in the last solve they did more work against the contacts than their speed explains. */
bool drivers_jam(const direct_system *system);
/* Call before the solve is undone. For the rest of its step the system sees them move only along the ground that it is
 * pressed against, or not at all. They hold all that they did. Their joints open by the rest of their way, and recovery
 * closes those as far as it can. */
void drivers_stall(direct_system *system, bool wholly);

#endif
