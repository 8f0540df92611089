/* Holds an owner's objects still: all of them while it is frozen or is paying off physics work, and all but one shift
 * of them if running them together would stall a step. They keep their exact state, as in a stopped room. */
#ifndef SHOVE_SYSTEMS_OWNERS_GUARDS_THROTTLE_H
#define SHOVE_SYSTEMS_OWNERS_GUARDS_THROTTLE_H

#include "world/errors.h"

/* Whether its owner's state keeps the object still, whatever its room does. */
bool throttle_holds(const shove_world *world, const object *it);
/* Stops or starts the objects of the accounts marked `throttle_changed`. */
void throttle_apply_changes(shove_world *world);
/* After a step's work has been charged, and the allowances have grown back. */
void throttle_review(shove_world *world);

#endif
