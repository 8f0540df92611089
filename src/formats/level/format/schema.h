/* Descriptions of the level format, made from the tables that the reader follows. Both need the C locale. */
#ifndef SHOVE_FORMATS_LEVEL_FORMAT_SCHEMA_H
#define SHOVE_FORMATS_LEVEL_FORMAT_SCHEMA_H

#include "formats/json/json.h"
#include "formats/level/format/record.h"

/* A JSON Schema, draft 7. Null when out of memory. */
json_t *level_schema(void);

/* The reference page, in Markdown. */
void level_reference(FILE *out);

/* The field's default as a level would give it; null when it has none, or when out of memory. */
json_t *field_default_json(const field_cursor *at);

#endif
