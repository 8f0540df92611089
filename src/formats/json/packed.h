/* What plain JSON cannot say: bytes, in base 64 (RFC 4648), and the other tagged forms. */
#ifndef SHOVE_FORMATS_JSON_PACKED_H
#define SHOVE_FORMATS_JSON_PACKED_H

#include <math.h>

#include "formats/files/file.h"
#include "formats/json/json.h"

/* Null when out of memory. */
json_t *pack_bytes(const void *bytes, size_t size);
/* False if the JSON is not such text, or when out of memory. */
bool unpack_bytes(const json_t *json, file_text *bytes);

#define BYTES_MEMBER "$bytes"

/* A string; but text that is not UTF-8, or holds a null, is {"$bytes": "..."}. A null follows the text. Null when out
 * of memory. */
json_t *text_json(const char *text, size_t length);
/* The packed bytes of that second form; null for any other JSON. */
const json_t *packed_text(const json_t *json);

/* Whether it is an object whose one member's name starts with a dollar sign. */
bool is_tagged(json_t *json);

/* Whether a JSON number in mail is an integer. */
static inline bool is_plain_integer(double number) { return number == floor(number) && fabs(number) < 0x1p53; }

#endif
