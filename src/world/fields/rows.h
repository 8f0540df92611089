/* The notation in which the field tables are written. Only the files that list rows include it. */
#ifndef SHOVE_WORLD_FIELDS_ROWS_H
#define SHOVE_WORLD_FIELDS_ROWS_H

#include "world/fields/tables.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define BIT(number) (1u << (number))
#define EVERY UINT32_MAX

/* clang-format off */

/* A row gives its name, its member in the descriptor, its type with unit and range, where it has an effect, its flags,
 * and its help. KIND and DEF name the table that is being listed. An attribute also says what setting it does. */
#define ROW(label, member, typed, used, marks, text) ANY_ROW(label, member, used, marks, NONE, text, typed)
#define ATTRIBUTE(label, member, typed, used, marks, change, text) ANY_ROW(label, member, used, marks, change, text, typed)
#define READING(label, typed, used, text) \
    {{.name = (label), .kind = KIND, typed, .uses = (used), .flags = SHOVE_FIELD_READ_ONLY, .help = (text)}, SIZE_MAX, EFFECT_NONE}
#define ANY_ROW(label, member, used, marks, change, text, ...) \
    {{.name = (label), .kind = KIND, __VA_ARGS__, .uses = (used), .flags = (marks), .help = (text)}, \
     offsetof(DEF, member), EFFECT_##change}

#define PLAIN(tag) .type = SHOVE_TYPE_##tag, .unit = ""
#define MEASURED(tag, in, low, high) .type = SHOVE_TYPE_##tag, .unit = (in), .min = (low), .max = (high)
#define NUMBER(in, low, high) MEASURED(NUMBER, in, low, high)
#define VECTOR(in, most) MEASURED(VECTOR, in, -(most), most)
#define CHOICE(names) PLAIN(CHOICE), .choices = (names)
#define FLAGS(names) PLAIN(FLAGS), .choices = (names)
#define POSITION VECTOR("m", SHOVE_MAX_POSITION)
#define ROTATION MEASURED(ROTATION, "", -1.1, 1.1)
#define SCALE MEASURED(VECTOR, "", 1e-6, 1e6)
#define COLOR MEASURED(VECTOR, "", 0, 1)
#define DENSITY NUMBER("kg/m^3", 1e-6, 1e9)
#define FRICTION NUMBER("", 0, 1e3)
#define RESTITUTION NUMBER("", 0, 1)
#define DAMPING NUMBER("1/s", 0, 1e4)

/* The world and objects have the same rows for their scripts. */
#define SCRIPT_ROWS(marks) \
    ATTRIBUTE("script.file", script_file, PLAIN(TEXT), EVERY, OPTIONAL | SHOVE_FIELD_FILE | (marks), NONE, \
              "A Lua file, relative to the level, which is read when the level is. It names the script in errors."), \
    ATTRIBUTE("script.source", script_source, PLAIN(TEXT), EVERY, OPTIONAL | LONG_TEXT | (marks), SCRIPT, \
              "The script's Lua text, of up to 1 MiB.")

enum {
    OPTIONAL = SHOVE_FIELD_OPTIONAL,
    REQUIRED = SHOVE_FIELD_REQUIRED,
    FIXED = SHOVE_FIELD_FIXED,
    WHOLE = SHOVE_FIELD_WHOLE,
    UNIFORM = SHOVE_FIELD_UNIFORM,
    DIRECTION = SHOVE_FIELD_DIRECTION,
    OWNER = SHOVE_FIELD_OWNER,
    LONG_TEXT = SHOVE_FIELD_LONG,
};

/* clang-format on */

#define TABLE_OF(noun, rows, def) \
    { noun, rows, COUNT(rows), sizeof(def) }

extern const field_table WORLD_TABLE, OBJECT_TABLE, JOINT_TABLE, PATH_TABLE, ROOM_TABLE, SHAPE_TABLE, PART_TABLE,
    OWNER_TABLE, COMMAND_TABLE;
extern const char *const COMBINE_NAMES[];

#endif
