/* Owners and classes come into being by being named. So that a world can run for ever, those that nothing names any
 * more are swept away now and then. That changes nothing that is simulated. */
#ifndef SHOVE_WORLD_SWEEP_H
#define SHOVE_WORLD_SWEEP_H

#include "world/objects/moulds.h"

/* An account is closed only if the sweep before also found it unused. By then its owner's Lua state is gone too, so the
 * next to have its number inherits nothing. */
void accounts_sweep(shove_world *world);
void classes_sweep(shove_world *world);

static inline bool is_time_to_sweep(const shove_world *world) { return world->steps % 1024 == 0; }

/* At the very end of a step, when no number of either is in use. */
static inline void world_sweep(shove_world *world) {
    if (!is_time_to_sweep(world))
        return;
    moulds_forget(world); /* they point to names without holding them */
    accounts_sweep(world);
    classes_sweep(world);
}

#endif
