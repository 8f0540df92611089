#ifndef SHOVE_NATIVE_CONTINUOUS_DRIVEN_MESHES_H
#define SHOVE_NATIVE_CONTINUOUS_DRIVEN_MESHES_H

#include "physics/native/state.h"

/* Call once all bodies have moved. Puts back the convex parts whose cores have crossed a driven mesh in this step. */
void driven_meshes_keep_sides(native *self);

#endif
