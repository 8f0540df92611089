/* Blueprints from JSON and back. */
#ifndef SHOVE_FORMATS_LEVEL_BLUEPRINT_H
#define SHOVE_FORMATS_LEVEL_BLUEPRINT_H

#include "formats/level/read/reader.h"

/* Turns the reader's `level` into a blueprint, and releases the reader. Null after an error. */
shove_blueprint *blueprint_build(level_reader *reader);
/* Null when out of memory. */
json_t *blueprint_json(const shove_blueprint *blueprint);

#endif
