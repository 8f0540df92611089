/* The escape paths that bodies are following, from one step to the next. */
#ifndef SHOVE_NATIVE_OVERLAP_ESCAPES_H
#define SHOVE_NATIVE_OVERLAP_ESCAPES_H

#include "physics/native/state.h"

/* A pair's slack while its manifold pushes along an escape path. Like any negative one, it asks for a collision. */
#define SLACK_ESCAPING (-2.0f)

/* Null if the sorted list has none for the two. */
const body_escape *escape_between(const escape_array *list, uint32_t mover, uint32_t other);
/* Call before the narrow phase. Reads the last step's escape paths from their manifolds. False when out of memory. */
bool overlaps_recall(native *self);

#endif
