/* Finds the room that holds a point, through a tree of the rooms' boxes. */
#ifndef SHOVE_SYSTEMS_ROOMS_TREE_H
#define SHOVE_SYSTEMS_ROOMS_TREE_H

#include "systems/rooms/state.h"

/* Rebuilds the tree if rooms have come or gone, which changes nothing that is simulated. The second also takes it that
 * the caller will now follow that change. False when out of memory. */
bool room_tree_build(shove_world *world);
bool room_tree_refresh(shove_world *world);
/* 0 outside every room. `likely` is a room to try first, or 0. */
uint32_t room_holding(const shove_world *world, dvec3 point, uint32_t likely);

#endif
