/* The objects' energy tanks, which pay for pushes. A tank records how full it was and when, and its refill is worked
 * out when it is read, so no step visits one. A fill runs from 0 to 1. */
#ifndef SHOVE_SYSTEMS_TANKS_TANKS_H
#define SHOVE_SYSTEMS_TANKS_TANKS_H

#include "world/errors.h"

/* The world's push settings, with the rule set's own values for those that are left out. */
shove_push_settings push_settings_of(const shove_world *world);

/* Of an object with this mass. */
double tank_capacity(const shove_push_settings *push, double mass);
double tank_fill(const shove_world *world, const object *it);
/* False when out of memory. */
bool tank_set_fill(shove_world *world, object *it, double fill);
/* The fill that holds the same energy once the object has a new mass, as far as there is room. */
double tank_fill_at_mass(const shove_world *world, const object *it, double fill, double mass);

/* Records every tank's present fill. It comes before a change to the push settings. */
void tanks_settle(shove_world *world);
uint64_t tank_hash(const shove_world *world, const object *it, uint64_t hash);

#endif
