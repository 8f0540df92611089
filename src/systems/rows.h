/* The notation in which the rows of the field tables are written. */
#ifndef SHOVE_SYSTEMS_ROWS_H
#define SHOVE_SYSTEMS_ROWS_H

#include "world/fields/tables.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define BIT(number) (1u << (number))
#define EVERY UINT32_MAX

/* clang-format off */

/* A row gives its name, its member in the descriptor, its type with unit and range, where it has an effect, its flags,
 * and its help; then, by name, any other members of `field_row`. KIND and DEF name the table that is being listed. An
 * attribute also says what setting it does, and a reading is read-only. */
#define ROW(label, member, typed, used, marks, ...) \
    {.field = {.name = (label), .kind = KIND, typed, .uses = (used), .flags = (marks)}, \
     MEMBER(member), .field.help = __VA_ARGS__}
#define ATTRIBUTE(label, member, typed, used, marks, change, ...) \
    {.field = {.name = (label), .kind = KIND, typed, .uses = (used), .flags = (marks)}, \
     MEMBER(member), .effect = EFFECT_##change, .field.help = __VA_ARGS__}
#define READING(label, typed, used, ...) \
    {.field = {.name = (label), .kind = KIND, typed, .uses = (used), .flags = SHOVE_FIELD_READ_ONLY}, \
     .offset = SIZE_MAX, .field.help = __VA_ARGS__}
#define MEMBER(member) .offset = offsetof(DEF, member), .size = sizeof(((DEF *)0)->member) /* NOLINT */
#define GROUPED(...) __VA_ARGS__ /* passes a type on from one macro to another */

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

/* The mobilities for which an attribute has an effect. */
enum {
    RIGID = BIT(SHOVE_RIGID),
    ARCADE = BIT(SHOVE_ARCADE),
    CHARACTER = BIT(SHOVE_CHARACTER),
    ON_PATH = BIT(SHOVE_ON_PATH),
    SCRIPTED = BIT(SHOVE_SCRIPTED),
    ATTACHED = BIT(SHOVE_ATTACHED),
    FORCED = RIGID | ARCADE | CHARACTER,
    MOVING = FORCED | ON_PATH | SCRIPTED,
    BODIES = MOVING | BIT(SHOVE_ANCHORED),
    SURFACES = BODIES & ~CHARACTER,
};

/* clang-format on */

/* The defaults are those of the descriptor's macro, which alone defines them. */
#define TABLE_OF(name, row_array, macro) \
    .noun = (name), .rows = (row_array), .count = COUNT(row_array), .def_size = sizeof(macro()), .defaults = &macro()

/* The tables that are not put together from several systems' rows. */
extern const field_table SHAPE_TABLE, PART_TABLE, PATH_TABLE, ROOM_TABLE, OWNER_TABLE, COMMAND_TABLE;

#endif
