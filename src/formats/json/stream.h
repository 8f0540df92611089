/* Writing a large JSON object piece by piece. It needs the C locale. */
#ifndef SHOVE_FORMATS_JSON_STREAM_H
#define SHOVE_FORMATS_JSON_STREAM_H

#include "formats/json/json.h"

/* A JSON object that is written a member, or an item of a list, at a time, so that it is never whole in memory. */
typedef struct document {
    FILE *out;
    const char *gap; /* what stands before each member and item: a new line, or nothing */
    json_t *kept;    /* with no `out`, the members are gathered here */
    bool failed;     /* out of memory */
    uint64_t hash;   /* `json_hash` of the members so far */
    size_t members, values, objects;
    const char *list; /* the open one */
    size_t items;
    uint64_t list_hash;
} document;

document document_begin(FILE *out, const char *gap);
/* These take the value over; null counts as out of memory. Successive items with one key make a list. */
void document_member(document *self, const char *key, json_t *value);
void document_item(document *self, const char *key, json_t *value);
/* Ends the open list, so that `hash` covers it. */
void document_settle(document *self);
void document_end(document *self);
/* Ends a document that has no `out`, and gives what it gathered; null unless it is `complete`. */
json_t *document_keep(document *self, bool complete);

#endif
