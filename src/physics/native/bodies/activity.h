/* Which bodies run: waking, sleeping and stopping. */
#ifndef SHOVE_NATIVE_BODIES_ACTIVITY_H
#define SHOVE_NATIVE_BODIES_ACTIVITY_H

#include "physics/native/state.h"

void body_set_stopped(native *self, uint32_t id, bool stopped);
/* Wakes a sleeper and its whole island. Does nothing to other bodies. */
void body_wake(native *self, uint32_t id);
/* Puts a body that is in neither list into the one that it belongs in. */
void body_enlist(native *self, uint32_t id);
/* After any change to a body: it runs if it can, and whatever touches it or is jointed to it will wake. */
void body_changed(native *self, uint32_t id);
void body_sleep(native *self, uint32_t id);
void bodies_rest_disturbed(native *self);

#endif
