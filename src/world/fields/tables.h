/* The field tables, and where each field lies in its descriptor. */
#ifndef SHOVE_WORLD_FIELDS_TABLES_H
#define SHOVE_WORLD_FIELDS_TABLES_H

#include "shove/shove.h"
#include "world/store/registry.h"

/* What setting a field comes to, unless its row has a `write` of its own. */
typedef enum field_effect {
    EFFECT_STORE,   /* only store it */
    EFFECT_REBUILD, /* define an object's body afresh */
    EFFECT_NAME,
    EFFECT_PLACE,
    EFFECT_TURN,
    EFFECT_VELOCITY,
    EFFECT_SPIN,
} field_effect;

/* The id is of a living thing of the field's kind, and a value that is written has been accepted. */
typedef shove_status field_reader(shove_world *world, shove_id id, const shove_field *field, shove_value *value);
typedef shove_status field_writer(shove_world *world, shove_id id, const shove_field *field, shove_value value);

typedef struct field_row {
    shove_field field; /* first, so that a public field leads back to its row */
    size_t offset;     /* in the descriptor; a read-only field is in none */
    size_t size;       /* of that member, which a test compares with the type's */
    field_effect effect;
    bool in_world_axes; /* a vector that turns with a copy */
    uint32_t unstored;  /* a bit for each mobility with which an object keeps the value outside its settings */
    field_reader *read; /* null: from the descriptor */
    /* Null: its effect. It is not called when an object gets all its attributes at once, as by undo, so `enter` or
     * `changed` must do the same work. It does not go with EFFECT_REBUILD, which calls those. */
    field_writer *write;
    void (*implies)(shove_object_def *def); /* what else changes when it is set with EFFECT_REBUILD; may be null */
} field_row;

/* Room for the descriptor of anything that has an id. */
typedef union any_def {
    shove_world_def world;
    shove_object_def object;
    shove_joint_def joint;
    shove_path_def path;
    shove_room_def room;
} any_def;

/* Some rows of one table, as a bit for each. A table has no more rows than such a descriptor has bytes, so the set
 * grows with the descriptors.  A zeroed one is empty. */
enum { ROW_SET_WORDS = (sizeof(any_def) + 63) / 64 };
typedef struct row_set {
    uint64_t words[ROW_SET_WORDS];
} row_set;

/* For a kind with ids that a system keeps, each record of which holds its whole descriptor. */
typedef struct record_kind {
    size_t size, def_offset;
    registry *(*records)(const shove_world *world);
    shove_status (*remove)(shove_world *world, void *record);
} record_kind;

typedef struct field_table {
    const char *noun;
    const field_row *rows;
    size_t count, def_size;
    const void *defaults;
    /* Each may be null. */
    const record_kind *records;
    void (*differing)(const void *def, row_set *rows);      /* a quicker `rows_that_differ` */
    bool (*applies)(const shove_field *field, int variant); /* in place of `uses` */
} field_table;

/* By kind. `systems/table.c` defines them. */
extern const field_table *const FIELD_TABLES[SHOVE_KIND_COMMAND + 1];

/* Null for a number that is no kind. */
static inline const field_table *field_table_of(shove_kind kind) {
    return (size_t)kind <= SHOVE_KIND_COMMAND ? FIELD_TABLES[kind] : NULL;
}
static inline const void *field_defaults_of(shove_kind kind) { return FIELD_TABLES[kind]->defaults; }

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

static inline const field_row *row_of(const shove_field *field) { return (const field_row *)field; }
static inline bool is_stored(const shove_field *field) { return !(field->flags & SHOVE_FIELD_READ_ONLY); }

static inline bool is_set(double first_number) { return first_number != SHOVE_UNSET; }
static inline double number_or(double optional, double fallback) { return is_set(optional) ? optional : fallback; }

/* rad: twice the furthest that a hinge's limit or spring can lie. */
#define MOST_WINDING (2 * SHOVE_MAX_POSITION)

#endif
