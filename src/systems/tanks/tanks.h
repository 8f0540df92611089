/* The objects' energy tanks, which pay for pushes. A tank records how full it was and when, and its refill is worked
 * out when it is read, so no step visits one. A fill runs from 0 to 1. */
#ifndef SHOVE_SYSTEMS_TANKS_TANKS_H
#define SHOVE_SYSTEMS_TANKS_TANKS_H

#include "world/errors.h"

DECLARE_SYSTEM(TANKS);

/* When its tank was as full as its `energy` setting says. */
static inline double *tank_time(const shove_world *world, const object *it) { return OBJECT_STATE(world, it, TANKS); }

/* The world's push settings, with the rule set's own values for those that are left out. */
shove_push_settings push_settings_of(const shove_world *world);

/* Of an object with this mass. */
double tank_capacity(const shove_push_settings *push, double mass);
double tank_fill(const shove_world *world, const object *it);
/* False when out of memory. */
bool tank_set_fill(shove_world *world, object *it, double fill);
#endif
