/* The blueprints, meshes and scripts that a level offers its scripts. Each is first written out as JSON that needs no
 * other file, and then made from that, so that a save gives the very same one. */
#ifndef SHOVE_FORMATS_LEVEL_ASSET_FILES_H
#define SHOVE_FORMATS_LEVEL_ASSET_FILES_H

#include "formats/level/read/reader.h"

/* The level's "blueprints" and "files". */
bool assets_read(level_reader *reader);
/* Reads each mesh, blueprint or script file that the script names in quotes, so that a save carries it.
 * `searches` counts the names that one save has looked for, which are limited. */
void assets_gather(level_assets *assets, const char *source, size_t *searches);

#endif
