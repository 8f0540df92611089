/* A whole world as a level's JSON: all that a save has but "resume". It needs the C locale. */
#ifndef SHOVE_FORMATS_SAVE_WORLD_H
#define SHOVE_FORMATS_SAVE_WORLD_H

#include "formats/json/stream.h"
#include "shove/world.h"

/* False when out of memory. */
bool write_world(json_stream *out, shove_world *world);
/* The same as one JSON value; null when out of memory. */
json_t *level_describe(shove_world *world);

#endif
