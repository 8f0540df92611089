#ifndef SHOVE_NATIVE_DECKS_H
#define SHOVE_NATIVE_DECKS_H

#include "physics/native/native.h"

/* Call once all bodies have moved. Puts back the convex parts whose cores have crossed a driven mesh in this step. */
void decks_keep_sides(native *self);

#endif
