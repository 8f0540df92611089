/* Gravity is free, so an owner could drop tonnes on a stranger from any height. Under the fair rules an owner's bodies
 * therefore share a limit on the momentum that they have beyond `ram_speed`. */
#ifndef SHOVE_SYSTEMS_OWNERS_GUARDS_RAMS_H
#define SHOVE_SYSTEMS_OWNERS_GUARDS_RAMS_H

#include "world/errors.h"

/* Slows the bodies that the step moved, as far as their owners are over the limit. */
void rams_govern(shove_world *world, const shove_backend_report *report);

#endif
