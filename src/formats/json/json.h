/* JSON documents in files. All of it needs the C locale. */
#ifndef SHOVE_FORMATS_JSON_JSON_H
#define SHOVE_FORMATS_JSON_JSON_H

#include <jansson.h>

#include "formats/files/file.h"

enum { JSON_FILE_LIMIT_MIB = 1024, JSON_MAX_VALUES = 32000000, JSON_MAX_OBJECTS = 4000000 };

/* Every number in the result is a real. A repeated key is refused. An error gives the line, the column and, for the
 * mistakes that people make by hand, the cause. */
json_t *json_read_file(const char *path, format_error *error);

/* The same for text in memory. */
json_t *json_read_text(const file_text *text, format_error *error);

/* Equal values hash alike: neither spacing nor the order of an object's members counts. A list's hash is that of an
 * empty one with `hash_word` of each item's, and an object's is that of an empty one plus each member's. */
uint64_t json_hash(const json_t *json);
uint64_t json_hash_member(const char *key, uint64_t value_hash);

/* Lays the document out for people: what fits on a line stays on one, and numbers keep their short forms. */
void json_write(FILE *out, const json_t *document);
/* The same on one line, with no line ending. */
void json_write_inline(FILE *out, const json_t *value);

#endif
