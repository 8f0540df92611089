/* The last guard under the fair rules. However a player's objects come by their energy, even from a machine that the
 * solver cannot hold, they fling nobody: a stranger that they strike is slowed, and put back where that speed takes it.
 */
#ifndef SHOVE_SYSTEMS_OWNERS_GUARDS_IMPACTS_H
#define SHOVE_SYSTEMS_OWNERS_GUARDS_IMPACTS_H

#include "world/errors.h"

/* False when out of memory. */
bool impacts_limit(shove_world *world, const shove_backend_report *report);

#endif
