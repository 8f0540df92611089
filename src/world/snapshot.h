/* Snapshots for the world's own use. These record a refusal without telling the host, and tell no system. */
#ifndef SHOVE_WORLD_SNAPSHOT_H
#define SHOVE_WORLD_SNAPSHOT_H

#include "shove/snapshots.h"

shove_snapshot *snapshot_take(shove_world *world);
shove_status snapshot_restore(shove_world *world, const shove_snapshot *snapshot);

#endif
