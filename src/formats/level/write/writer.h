/* Describing a world as a level's JSON. All of it needs the C locale. */
#ifndef SHOVE_FORMATS_LEVEL_WRITE_WRITER_H
#define SHOVE_FORMATS_LEVEL_WRITE_WRITER_H

#include "base/keymap.h"
#include "formats/json/json.h"
#include "formats/json/message.h"
#include "formats/level/format/record.h"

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

/* Shapes or scripts, of which those with several users are written once, under a name. */
typedef struct shared_table {
    keymap uses, names;
    json_t *json;
} shared_table;

typedef struct level_writer {
    shove_world *world;
    shove_allocator allocator; /* the C library's */
    bool raw_ids;              /* a thing is named by its id, as a replay's commands do */
    keymap indices;            /* of objects and joints in their lists */
    shared_table shapes, scripts;
    bool failed; /* out of memory */
} level_writer;

/* Each function that returns JSON returns null when out of memory. Jansson's setters accept null and fail. */
void put_member(level_writer *writer, json_t *object, const char *key, json_t *value);
void put_item(level_writer *writer, json_t *list, json_t *value);

json_t *numbers_json(const double *numbers, size_t count);
json_t *value_json(level_writer *writer, const shove_field *field, shove_value value);
/* The fields of the format's table that are not at their defaults. */
json_t *record_json(level_writer *writer, const record_format *format, const void *def);

json_t *mail_json(level_writer *writer, const shove_mail *mail);
/* By name or, for an object or joint that has none, by its place in its list. */
json_t *id_json(const level_writer *writer, shove_id id);
/* Lists of triples; a long one is packed. */
json_t *points_json(const shove_vec3 *points, size_t count);
json_t *triangles_json(const uint32_t *corners, size_t count);

/* Counts one more use. False when out of memory. */
bool count_shape(level_writer *writer, const shove_shape *shape);
/* The shape, or its name if several uses were counted. */
json_t *shape_json(level_writer *writer, const shove_shape *shape);
/* The name of a shape or script that has several uses, which `describe` writes into the table on the first call. For
 * any other, what `describe` gives. */
json_t *shared_json(level_writer *writer, shared_table *table, keymap_key key, const char *prefix,
                    json_t *(*describe)(level_writer *writer, const void *thing), const void *thing);
void writer_release(level_writer *writer);

/* Each writes one of a level's lists. */
void write_paths(level_writer *writer, document *out);
void write_rooms(level_writer *writer, document *out);
void write_interactions(level_writer *writer, document *out);
void write_owners(level_writer *writer, document *out);
void write_guns(level_writer *writer, document *out);

/* All that a blueprint's file has, and all that a save has but "resume". False when out of memory. */
bool write_fragment(document *out, shove_world *world);
bool write_world(document *out, shove_world *world);

/* The same as one JSON value, and one shape that names no other. */
json_t *level_describe(shove_world *world);
json_t *level_shape_json(shove_world *world, const shove_shape *shape);

/* A whole save, within the limits of what can be read again. `gap` is as in a document. */
bool write_save(FILE *out, const char *gap, shove_world *world, bool with_resume, messages *log);

#endif
