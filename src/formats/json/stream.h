/* Writing a large JSON object piece by piece. It needs the C locale. */
#ifndef SHOVE_FORMATS_JSON_STREAM_H
#define SHOVE_FORMATS_JSON_STREAM_H

#include "formats/json/json.h"

/* A JSON object that is written a member, or an item of a list, at a time, so that it is never whole in memory. */
typedef struct json_stream {
    FILE *out;
    const char *separator; /* what stands before each member and item: a new line, or nothing */
    json_t *gathered;      /* with no `out`, the members are gathered here */
    bool failed;           /* out of memory */
    uint64_t hash;         /* `json_hash` of the members so far */
    size_t members, values, objects;
    const char *list; /* the open one */
    size_t items;
    uint64_t list_hash;
} json_stream;

json_stream json_stream_begin(FILE *out, const char *separator);
/* These take the value over; null counts as out of memory. Successive items with one key make a list. */
void json_stream_member(json_stream *self, const char *key, json_t *value);
void json_stream_item(json_stream *self, const char *key, json_t *value);
/* Ends the open list, so that `hash` covers it. */
void json_stream_close_list(json_stream *self);
void json_stream_end(json_stream *self);
/* Ends a stream that has no `out`, and gives what it gathered; null unless it is `complete`. */
json_t *json_stream_take(json_stream *self, bool complete);

#endif
