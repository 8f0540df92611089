#ifndef SHOVE_NATIVE_BROAD_EXPOSURE_H
#define SHOVE_NATIVE_BROAD_EXPOSURE_H

#include "physics/native/state.h"

/* Exposes the parts that the active pairs from `first` on come near. Returns whether there were any. */
bool trees_expose(native *self, uint32_t first);
/* Now and then, hides the parts that nothing has come near since the last time. */
void trees_hide_unwanted(native *self);

#endif
