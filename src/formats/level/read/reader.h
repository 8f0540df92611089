/* Reading a level's JSON into a world. All of it needs the C locale. Each function that returns false or null has
 * reported why. */
#ifndef SHOVE_FORMATS_LEVEL_READ_READER_H
#define SHOVE_FORMATS_LEVEL_READ_READER_H

#include "formats/diagnostics/message.h"
#include "formats/files/heap.h"
#include "formats/json/inspect.h"
#include "formats/json/json.h"
#include "formats/level/format/record.h"
#include "formats/level/read/assets.h"
#include "shove/formats.h"

typedef struct cached_shape {
    json_t *source;
    const shove_shape *shape; /* null if it was refused */
} cached_shape;

typedef struct level_reader {
    diagnostics log;
    shove_world *world;
    json_t *level, *outer; /* where named shapes and scripts are: a blueprint may use those of its level */
    level_assets *assets;  /* of the level that is, or is to be, open; null where no file may be read */
    const char *base;      /* the file that others are named from */
    bool confined;         /* mesh files too must lie within the level's folder */
    bool is_saved;         /* it describes a world that ran, so what looks like a mistake is not one */
    bool raw_ids;          /* a thing is named by its id, as in a replay's commands */
    ARRAY(cached_shape) shapes;
    keymap shape_indices; /* from the address of a shape's JSON, and from its hash */
    int shape_depth;
    ARRAY(shove_id) objects, joints; /* in the file's order */
    ARRAY(char *) allocations;       /* from malloc */
    json_t *script_files;            /* by name: the index of the text in `allocations` */
} level_reader;

/* With `release_shapes`, the shapes that it made last only while the world uses them. */
void reader_release(level_reader *reader, bool release_shapes);
/* Takes over memory from malloc until the reader ends. Null counts as out of memory. */
bool reader_own(level_reader *reader, const location *where, char *allocation);
/* Reports the world's last error unless the call was `accepted`. */
bool world_accepted(level_reader *reader, const location *where, bool accepted);
/* The location of an entry in one of the level's lists. */
location level_location(const json_t *level, const char *list, size_t index);

/* world.c */
bool check_version(level_reader *reader, const json_t *level);

const shove_backend *find_backend(level_reader *reader, const location *where, const shove_load_def *load,
                                  const char *name);
/* Creates the reader's world, with the host's settings and the level's. */
bool create_world(level_reader *reader, const shove_load_def *load);

/* resume.c. The bytes of "resume", if the save may use them; empty if not. False only for a fault in the section's
 * form. */
bool begin_resume(level_reader *reader, file_text *bytes);
/* Takes the bytes over, and leaves the world ready to step with or without them. */
bool finish_resume(level_reader *reader, file_text *bytes);

/* lists.c. Fills the world from all the lists of the level. */
bool read_lists(level_reader *reader);
/* gun.c. One entry of "guns". */
bool read_gun(level_reader *reader, const location *where, json_t *json);
/* mail.c. The "mail" and "script_state" of an object or the world. */
bool read_mail(level_reader *reader, const location *where, json_t *record, shove_id id);
/* script.c. A script's text, with plain line endings. This one reports nothing. */
bool script_read_text(const char *path, file_text *text, format_error *error);
/* Reads the "file" of the record's "script", where it has no "source". */
bool read_script_file(level_reader *reader, const location *where, json_t *record, const char **source);

/* record.c. Checks the names of the record's members and that none is missing, and stores those of the table in `def`.
 */
bool read_record(level_reader *reader, const location *where, const record_format *format, json_t *json, void *def);

/* value.c. Converts JSON to the field's type; the table or the world checks the range. */
bool read_value(level_reader *reader, const location *where, const shove_field *field, json_t *json,
                shove_value *value);
/* The same for one of the format's own members. An absent one leaves `value` as it is. */
bool read_member(level_reader *reader, const location *where, const record_format *format, json_t *record,
                 const char *name, shove_value *value);
/* Text in either of its forms; false, with no report, for other JSON. It lasts as long as the reader. */
bool read_text(level_reader *reader, const json_t *json, const char **text, size_t *length);
/* Whether the record's member is a list, or is absent. */
bool expect_list(level_reader *reader, const location *where, const json_t *record, const char *name);

/* The entry of the level's "shapes" or "scripts" with this name. */
json_t *find_shared(level_reader *reader, const location *where, const char *table, const char *name);
/* The thing that `field` calls `name`. */
shove_id find_named(level_reader *reader, const location *where, const char *field, shove_kind kind, const char *name);
/* An object or a joint, by its name or by its index in its list. */
shove_id read_reference(level_reader *reader, const location *where, const char *field, shove_kind kind, json_t *json);

/* shape.c. Equal JSON gives one shape. */
const shove_shape *read_shape(level_reader *reader, const location *where, json_t *json);
/* Those of the level's "shapes". */
bool read_named_shapes(level_reader *reader);

/* solid.c */
typedef struct solid_arrays {
    ARRAY(shove_solid_cell) cells;
    ARRAY(shove_solid_face) faces;
} solid_arrays;

bool read_cells(level_reader *reader, const location *where, const json_t *list, solid_arrays *solid);

#endif
