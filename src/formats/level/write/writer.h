/* Describing a world as a level's JSON. All of it needs the C locale. */
#ifndef SHOVE_FORMATS_LEVEL_WRITE_WRITER_H
#define SHOVE_FORMATS_LEVEL_WRITE_WRITER_H

#include "formats/diagnostics/message.h"
#include "formats/files/heap.h"
#include "formats/json/json.h"
#include "formats/json/stream.h"
#include "formats/level/format/record.h"

/* Shapes or scripts, of which those with several users are written once, under a name. */
typedef struct shared_table {
    keymap uses, names;
    json_t *json;
} shared_table;

typedef struct level_writer {
    shove_world *world;
    bool raw_ids;   /* a thing is named by its id, as a replay's commands do */
    keymap indices; /* of objects and joints in their lists */
    shared_table shapes, scripts;
    bool failed; /* out of memory */
} level_writer;

/* record.c. Each function that returns JSON returns null when out of memory. Jansson's setters accept null and fail. */
void put_member(level_writer *writer, json_t *object, const char *key, json_t *value);
void put_item(level_writer *writer, json_t *list, json_t *value);

json_t *numbers_json(const double *numbers, size_t count);
json_t *value_json(level_writer *writer, const shove_field *field, shove_value value);
/* The fields of the format's table that are not at their defaults. */
json_t *record_json(level_writer *writer, const record_format *format, const void *def);

/* By name or, for an object or joint that has none, by its index in its list. */
json_t *id_json(const level_writer *writer, shove_id id);
/* The name of a shape or script that has several uses, which `describe` writes into the table on the first call. For
 * any other, what `describe` gives. */
json_t *shared_json(level_writer *writer, shared_table *table, keymap_key key, const char *prefix,
                    json_t *(*describe)(level_writer *writer, const void *thing), const void *thing);
void writer_release(level_writer *writer);

/* mail.c */
json_t *mail_json(level_writer *writer, const shove_mail *mail);

/* shape.c. Lists of triples; a long one is packed. */
json_t *points_json(const shove_vec3 *points, size_t count);
json_t *triangles_json(const uint32_t *corners, size_t count);

/* Counts one more use. False when out of memory. */
bool count_shape(level_writer *writer, const shove_shape *shape);
/* The shape, or its name if several uses were counted. */
json_t *shape_json(level_writer *writer, const shove_shape *shape);
/* One shape, which names no other. */
json_t *level_shape_json(shove_world *world, const shove_shape *shape);

/* lists.c. Each writes one of a level's lists. */
void write_paths(level_writer *writer, json_stream *out);
void write_rooms(level_writer *writer, json_stream *out);
void write_interactions(level_writer *writer, json_stream *out);
void write_owners(level_writer *writer, json_stream *out);
void write_guns(level_writer *writer, json_stream *out);

/* contents.c. The "mail" and "script_state" of an object or the world. */
void put_mailboxes(level_writer *writer, json_t *record, shove_id id);
/* Writes a member of names and values, unless it is empty. */
void write_table(json_stream *out, const char *name, json_t *table);

/* Numbers the world's objects and joints, counts what they share, and writes the format's version. */
level_writer writer_begin(shove_world *world, json_stream *out);
/* Objects, joints and paths, with the shapes and scripts that they share. */
void write_contents(level_writer *writer, json_stream *out);
/* Releases the writer. False if memory ran out at any time. */
bool writer_finish(level_writer *writer, json_stream *out);

/* All that a blueprint's file has. False when out of memory. */
bool write_fragment(json_stream *out, shove_world *world);

#endif
