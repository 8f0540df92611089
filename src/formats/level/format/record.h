/* The kinds of JSON object that a level is made of. The reader, the schema and the reference page all follow these. */
#ifndef SHOVE_FORMATS_LEVEL_FORMAT_RECORD_H
#define SHOVE_FORMATS_LEVEL_FORMAT_RECORD_H

#include "shove/shove.h"

/* A member that is in none of the engine's tables. */
typedef struct file_member {
    shove_field field;    /* of SHOVE_TYPE_NONE where no type of value describes it; then: */
    const char *form;     /* what it looks like, in words */
    const char *schema;   /* and as JSON Schema */
    unsigned shape_types; /* for a member of a shape: bit i if the type i uses it. With no bits, every variant does */
} file_member;

typedef struct record_format {
    const char *name;   /* "joint" */
    const char *member; /* "a field of a joint" */
    bool has_table;     /* it has the fields of the engine's table for `kind` */
    shove_kind kind;
    const char *selector;       /* the field whose choice decides which others are used; may be null */
    const file_member *members; /* ends with a null name; may be null */
} record_format;

extern const record_format LEVEL_RECORD, WORLD_RECORD, OBJECT_RECORD, SHAPE_RECORD, PART_RECORD, JOINT_RECORD,
    PATH_RECORD, KEY_RECORD, ROOM_RECORD, INTERACTION_RECORD, CELL_RECORD, OWNER_RECORD, BLUEPRINT_RECORD, CLOCK_RECORD,
    GUN_RECORD, GUN_MEMBER_RECORD, RESUME_RECORD;
/* All of those, ending with null. */
extern const record_format *const RECORDS[];

/* The back ends that come with Shove, whether or not this build has them; ends with null. */
extern const char *const BACKEND_NAMES[];

/* Any record may hold a remark for people, under this name. */
#define COMMENT_MEMBER "comment"

/* Walks a record's fields, the table's first: `for (field_cursor at = {format}; next_field(&at);)`. */
typedef struct field_cursor {
    const record_format *format;
    const shove_field *field;
    const file_member *member; /* null for a field of the table */
    size_t index;
} field_cursor;

bool next_field(field_cursor *cursor);

/* Null when there is none. */
const file_member *find_member(const record_format *format, const char *name);
const shove_field *find_field(const record_format *format, const char *name);

/* Stands for the selector's choice in a record that has no selector. */
enum { ANY_VARIANT = -1 };

/* Whether the field has an effect in a record whose selector has this choice. */
bool field_is_used(const record_format *format, const shove_field *field, int variant);

static inline bool attribute_applies(const char *name, shove_mobility mobility) {
    return shove_field_applies(shove_field_find(SHOVE_KIND_OBJECT, name), (int)mobility);
}

/* Whether forces move an object of this mobility, unless it is frozen. */
static inline bool mobility_is_dynamic(shove_mobility mobility) { return attribute_applies("mass", mobility); }

/* Whether a field of one of the engine's tables keeps each of its numbers between `min` and `max`. */
static inline bool field_has_range(const shove_field *field) {
    return field->type == SHOVE_TYPE_NUMBER || field->type == SHOVE_TYPE_VECTOR || field->type == SHOVE_TYPE_RANGE;
}

#endif
