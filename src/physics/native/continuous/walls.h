#ifndef SHOVE_NATIVE_CONTINUOUS_WALLS_H
#define SHOVE_NATIVE_CONTINUOUS_WALLS_H

#include "physics/native/state.h"

/* Shortens a step's result where a part's core would cross anchored geometry, or a driven mesh that has halted. Safe on
 * any thread during a step. */
void body_stop_short_of_walls(const native *self, uint32_t id, body_result *result);
/* Whether such a wall is in the way of a part's core that moves straight from `from`. */
bool wall_blocks_core(const native *self, uint32_t proxy_id, dvec3 from, vec3 shift);

#endif
