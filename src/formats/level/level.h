/* Building a world from a level's JSON. It needs the C locale. */
#ifndef SHOVE_FORMATS_LEVEL_LEVEL_H
#define SHOVE_FORMATS_LEVEL_LEVEL_H

#include "formats/json/json.h"
#include "shove/formats.h"

/* Null if there was any error. Things are made in the level's order. `path` is named in messages and locates meshes. */
shove_world *level_build(json_t *level, const char *path, const shove_load_def *def);
/* The same, and takes the JSON over, so that its memory is free again before the solver needs its own. */
shove_world *level_take(json_t *level, const char *path, const shove_load_def *def);

#endif
