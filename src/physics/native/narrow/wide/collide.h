#ifndef SHOVE_NATIVE_NARROW_WIDE_COLLIDE_H
#define SHOVE_NATIVE_NARROW_WIDE_COLLIDE_H

#include "physics/native/narrow/wide/batch.h"

/* Collides the pairs, which all take one route. The tasks are overwritten. */
void WIDE(collide_tasks)(native *self, uint32_t route, narrow_task *tasks, uint32_t count, const narrow_step *step);

#endif
