/* Paths: making them, and the pose at a time. */
#ifndef SHOVE_SYSTEMS_PATHS_PATHS_H
#define SHOVE_SYSTEMS_PATHS_PATHS_H

#include "world/errors.h"

DECLARE_SYSTEM(PATHS);

typedef struct path {
    entry entry;
    shove_path_def def; /* its keys are ours, and if one has a rotation then all have */
    uint64_t hash;      /* of the keys */
    bool turns;
    uint32_t followers;
} path;

static inline registry *paths_of(const shove_world *world) { return SYSTEM_STATE(world, PATHS); }
static inline path *path_at(const shove_world *world, uint32_t slot) { return registry_at(paths_of(world), slot); }

/* `time` runs from 0 to the last key's. Without rotations on its keys, the path gives the identity. */
shove_pose path_pose(const path *route, double time);
static inline double path_duration(const path *route) { return route->def.keys[route->def.key_count - 1].time; }
/* Whether its last key is where its first is. */
bool path_is_closed(const path *route);

void paths_release(shove_world *world);

#endif
