/* Keeping a level's other files in reach when the level is written somewhere else. */
#ifndef SHOVE_FORMATS_SAVE_RELOCATE_H
#define SHOVE_FORMATS_SAVE_RELOCATE_H

#include "formats/json/json.h"
#include "shove/world.h"

/* Rewrites each relative "file" of a level read from the path `from`, so that it holds for the path `to`. Scripts and
 * blueprints, which may not lie outside its folder, are copied into it from `world`, which was built from it. */
bool level_relocate(json_t *level, shove_world *world, const char *from, const char *to, format_error *error);

#endif
