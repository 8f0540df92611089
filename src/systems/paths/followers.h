/* Paths, and the objects that follow them. */
#ifndef SHOVE_SYSTEMS_PATHS_FOLLOWERS_H
#define SHOVE_SYSTEMS_PATHS_FOLLOWERS_H

#include "world/errors.h"

typedef struct follower {
    uint32_t path;
    bool parked;
    double time; /* a ping-pong path comes back during its second duration */
} follower;

/* `time` runs from 0 to the last key's. Without rotations on its keys, the path gives the identity. */
shove_pose path_pose(const path *route, double time);
static inline double path_duration(const path *route) { return route->def.keys[route->def.key_count - 1].time; }
/* Whether its last key is where its first is. */
bool path_is_closed(const path *route);
shove_status path_remove(shove_world *world, path *route);

double follower_time(const object *it);
bool follower_turns(const shove_world *world, const object *it);
/* It has stopped at the last key for good. */
bool follower_is_parked(const object *it);

/* Before a step: gives it the velocities that take it to where its path will be. */
void follower_drive(shove_world *world, object *it);
/* After a step: stops, removes or derails it if it has reached the end. */
shove_status follower_finish(shove_world *world, object *it);

#endif
