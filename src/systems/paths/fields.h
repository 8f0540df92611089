/* The mobility and the attributes of objects that follow paths. */
#ifndef SHOVE_SYSTEMS_PATHS_FIELDS_H
#define SHOVE_SYSTEMS_PATHS_FIELDS_H

#include "world/objects/mobility.h"

void restart_path(shove_object_def *def);

extern const mobility_handler PATH_HANDLER;

/* clang-format off */
#define PATH_ATTRIBUTES() \
    ATTRIBUTE("path", path, PLAIN(TEXT), ON_PATH, OPTIONAL, REBUILD, "The name of the path that it follows.", \
              .implies = restart_path), \
    ATTRIBUTE("path_time", path_time, NUMBER("s", 0, 1e9), ON_PATH, 0, REBUILD, "How far along its path it is.", \
              .unstored = ON_PATH),
/* clang-format on */

#endif
