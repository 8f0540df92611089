/* Which rooms run, and so which objects are stopped. Objects that joints hold together run and stop as one. Nothing is
 * tracked unless the world has both a room and a watched object. */
#ifndef SHOVE_SYSTEMS_ROOMS_ROOMS_H
#define SHOVE_SYSTEMS_ROOMS_ROOMS_H

#include "systems/rooms/state.h"

/* Follows the watched objects, and any change to the rooms. False when out of memory. */
bool rooms_refresh(shove_world *world);
/* What a refresh would now decide, without changing anything that is simulated. False when out of memory. */
bool rooms_foresee_running(shove_world *world, const room *it, bool *running);
bool rooms_foresee_stopped(shove_world *world, object *it, bool *stopped);
/* Follows the bodies that a step moved. */
void rooms_follow(shove_world *world, const uint64_t *moved, size_t count);

/* For an object that has been made, changed or put somewhere. */
void rooms_place(shove_world *world, object *it);
void rooms_forget(shove_world *world, object *it);
/* Decides afresh whether the object's jointed group runs; the second, the groups of all that it is jointed to. */
void rooms_review(shove_world *world, object *it);
void rooms_review_partners(shove_world *world, const object *it);

#endif
