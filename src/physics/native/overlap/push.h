#ifndef SHOVE_NATIVE_OVERLAP_PUSH_H
#define SHOVE_NATIVE_OVERLAP_PUSH_H

#include "physics/native/overlap/overlap.h"

/* Marks its link as dropped. */
void overlap_drop(const native *self, const overlap_contact *it);
/* Rewrites the deepest contact, and marks the links of those that are in the way as dropped. */
void overlap_push(native *self, const overlap *found, const body_escape *path);

#endif
