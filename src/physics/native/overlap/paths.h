#ifndef SHOVE_NATIVE_OVERLAP_PATHS_H
#define SHOVE_NATIVE_OVERLAP_PATHS_H

#include "physics/native/overlap/overlap.h"

/* False if the mover has none, or is to be left where it is. */
bool overlap_find_path(native *self, const overlap *found, body_escape *path);

#endif
