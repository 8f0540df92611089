/* When a weld makes its two bodies one. */
#ifndef SHOVE_NATIVE_JOINTS_WELDS_H
#define SHOVE_NATIVE_JOINTS_WELDS_H

#include "physics/native/state.h"

/* A lock on moving is at the body's own centre. It holds for a whole assembly only if no turn could move the centres
 * differently along that axis. A body with any other lock keeps its welds as joints. */
bool body_can_fuse(const native *self, uint32_t id);
/* Whether a weld between the two fuses once its frames meet. */
bool weld_can_fuse(const native *self, uint32_t a, uint32_t b);
/* Whether its frames are near enough for that. */
bool weld_is_closed(const native *self, uint32_t id);

#endif
