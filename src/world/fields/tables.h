/* The field tables, and where each field lies in its descriptor. */
#ifndef SHOVE_WORLD_FIELDS_TABLES_H
#define SHOVE_WORLD_FIELDS_TABLES_H

#include "shove/shove.h"

/* The limits of an owner's counters. */
#define MOST_USED 1e18
enum { MOST_SHIFTS = 4096 };

/* What setting an object's attribute has to do. */
typedef enum field_effect {
    EFFECT_REBUILD, /* define the body afresh */
    EFFECT_NONE,    /* only store it */
    EFFECT_CONTROL, /* store it and tell the character's controller */
    EFFECT_NAME,
    EFFECT_PLACE,
    EFFECT_TURN,
    EFFECT_VELOCITY,
    EFFECT_SPIN,
    EFFECT_WATCH,
    EFFECT_SCRIPT,
    EFFECT_BUDGET,
    EFFECT_TANK, /* bring tanks up to date: an object's own, or all of them for a setting of the world */
} field_effect;

typedef struct field_row {
    shove_field field; /* first, so that a public field leads back to its row */
    size_t offset;
    field_effect effect;
} field_row;

/* The stored rows come first, at most 64 of them; then the read-only ones. */
typedef struct field_table {
    const char *noun;
    const field_row *rows;
    size_t count, def_size;
    uint64_t (*differing)(const void *def); /* a quicker `rows_that_differ`; may be null */
} field_table;

/* The rows of objects' attributes that code names by their bits. */
typedef enum object_row {
    OBJECT_ROW_NAME = 0,
    OBJECT_ROW_WATCHED = 5,
    OBJECT_ROW_SHAPE = 7,
    OBJECT_ROW_POSITION = 8,
    OBJECT_ROW_ROTATION = 9,
    OBJECT_ROW_VELOCITY = 11,
    OBJECT_ROW_SPIN = 12,
    OBJECT_ROW_LOCKED = 17,
    OBJECT_ROW_PATH_TIME = 41,
    OBJECT_ROW_DETACHES_AS = 43,
    OBJECT_ROW_PAID_BY = 47,
} object_row;

#define ROW_BIT(index) (UINT64_C(1) << (index))

/* Room for any descriptor. */
typedef union any_def {
    shove_world_def world;
    shove_object_def object;
    shove_joint_def joint;
    shove_path_def path;
    shove_room_def room;
    shove_shape_def shape;
    shove_part_def part;
    shove_owner_def owner;
    shove_command command;
} any_def;

extern const field_table *const FIELD_TABLES[SHOVE_KIND_COMMAND + 1];
extern const void *const FIELD_DEFAULTS[SHOVE_KIND_COMMAND + 1];

/* Null for a number that is no kind. */
static inline const field_table *field_table_of(shove_kind kind) {
    return (size_t)kind <= SHOVE_KIND_COMMAND ? FIELD_TABLES[kind] : NULL;
}
static inline const void *field_defaults_of(shove_kind kind) { return FIELD_DEFAULTS[kind]; }

/* The bytes that the field takes in a descriptor. */
static inline size_t field_size(const shove_field *field) {
    static const uint8_t SIZES[] = {
        [SHOVE_TYPE_BOOLEAN] = sizeof(bool),
        [SHOVE_TYPE_NUMBER] = sizeof(double),
        [SHOVE_TYPE_VECTOR] = sizeof(shove_vec3),
        [SHOVE_TYPE_ROTATION] = sizeof(shove_quat),
        [SHOVE_TYPE_TENSOR] = 9 * sizeof(double),
        [SHOVE_TYPE_RANGE] = sizeof(shove_range),
        [SHOVE_TYPE_TEXT] = sizeof(const char *),
        [SHOVE_TYPE_CHOICE] = sizeof(int),
        [SHOVE_TYPE_FLAGS] = sizeof(uint32_t),
        [SHOVE_TYPE_ID] = sizeof(shove_id),
        [SHOVE_TYPE_SHAPE] = sizeof(const shove_shape *),
    };
    return SIZES[field->type];
}

/* Takes the lowest row off a set of them. */
static inline const field_row *next_row(const field_table *table, uint64_t *rows) {
    const field_row *row = &table->rows[__builtin_ctzll(*rows)];
    *rows &= *rows - 1;
    return row;
}

static inline const field_row *row_of(const shove_field *field) { return (const field_row *)field; }
static inline bool is_set(double first_number) { return first_number != SHOVE_UNSET; }
static inline double number_or(double optional, double fallback) { return is_set(optional) ? optional : fallback; }

/* rad: twice the furthest that a hinge's limit or spring can lie. */
#define MOST_WINDING (2 * SHOVE_MAX_POSITION)

#endif
