#ifndef SHOVE_NATIVE_ITERATIVE_SCHEDULE_H
#define SHOVE_NATIVE_ITERATIVE_SCHEDULE_H

#include "physics/native/state.h"

/* Fills the workspace's layout, bodies, entries, spans, stages and regions. The order of solving does not depend on
 * `lanes`. */
bool schedule_group(native *self, const group *solved, uint32_t lanes, workspace *space);

#endif
