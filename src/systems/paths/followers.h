/* The objects that follow paths. */
#ifndef SHOVE_SYSTEMS_PATHS_FOLLOWERS_H
#define SHOVE_SYSTEMS_PATHS_FOLLOWERS_H

#include "world/state.h"

typedef struct follower {
    uint32_t path;
    bool parked; /* it has stopped at the last key for good */
    double time; /* a ping-pong path comes back during its second duration */
} follower;

static inline double follower_time(const object *it) { return ((const follower *)it->controller)->time; }

#endif
