/* How pairs leave the active list: they end, or are parked on their bodies while both rest. */
#ifndef SHOVE_NATIVE_NARROW_PARKING_H
#define SHOVE_NATIVE_NARROW_PARKING_H

#include "physics/native/state.h"

void pairs_unpark(native *self, uint32_t id);
/* Parks every active pair that rests, between steps. */
void pairs_park_resting(native *self);
/* Ends the pairs whose boxes have parted, and parks those that rest. */
void pairs_retire(native *self);

#endif
