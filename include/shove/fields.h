/* Fields by name: the attribute table, and the like tables of the other descriptors. Checking, `shove_get`,
 * `shove_set`, the level format, its schema and its reference page all come from them.
 *
 * world.h has the rules for units, errors and threads. The tables are constant, so any thread may read them. */
#ifndef SHOVE_FIELDS_H
#define SHOVE_FIELDS_H

#include "shove/joints.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shove_type {
    SHOVE_TYPE_NONE,     /* an optional field that is left out */
    SHOVE_TYPE_BOOLEAN,  /* .boolean */
    SHOVE_TYPE_NUMBER,   /* .number */
    SHOVE_TYPE_VECTOR,   /* .vector */
    SHOVE_TYPE_ROTATION, /* .rotation; a length within 10% of 1 is brought to 1 */
    SHOVE_TYPE_TENSOR,   /* .tensor, symmetric and positive definite; a vector is taken as its diagonal */
    SHOVE_TYPE_RANGE,    /* .range */
    SHOVE_TYPE_TEXT,     /* .text */
    SHOVE_TYPE_CHOICE,   /* .choice, an index into the field's `choices`; text is taken as the choice's name */
    SHOVE_TYPE_FLAGS,    /* .flags, where bit i stands for `choices[i]` */
    SHOVE_TYPE_ID,       /* .id */
    SHOVE_TYPE_SHAPE,    /* .shape */
} shove_type;

typedef struct shove_value {
    shove_type type;
    union {
        bool boolean;
        double number;
        shove_vec3 vector;
        shove_quat rotation;
        double tensor[3][3];
        shove_range range;
        const char *text;
        int choice;
        uint32_t flags;
        shove_id id;
        const shove_shape *shape;
    };
} shove_value;

/* Short ways to make a value. They check nothing: whatever takes the value does. */

shove_value shove_none(void);                            /* leaves an optional field out */
shove_value shove_boolean(bool boolean);                 /* SHOVE_TYPE_BOOLEAN */
shove_value shove_number(double number);                 /* in the field's unit */
shove_value shove_vector(double x, double y, double z);  /* in the field's unit */
shove_value shove_interval(double low, double high);     /* SHOVE_TYPE_RANGE */
shove_value shove_text(const char *text);                /* not copied */
shove_value shove_choice(int choice);                    /* such as a `shove_mobility` */
shove_value shove_flags(uint32_t flags);                 /* such as SHOVE_LOCK_ bits */
shove_value shove_id_value(shove_id id);                 /* SHOVE_TYPE_ID */
shove_value shove_shape_value(const shove_shape *shape); /* SHOVE_TYPE_SHAPE */

/* Reads a field of an object, joint, path or room, or of SHOVE_THE_WORLD, in the unit that its row gives. An object's
 * `mass`, `inertia` and `center_of_mass` read as they are in effect, given or not. Text lasts until the field changes.
 * SHOVE_NOT_FOUND for an unknown field. */
shove_status shove_get(shove_world *world, shove_id id, const char *field, shove_value *value);
/* Takes effect at once, and wakes what the change concerns. Text is copied. SHOVE_INVALID for a value of the wrong type
 * or out of range, and for a field that is read-only or fixed. */
shove_status shove_set(shove_world *world, shove_id id, const char *field, shove_value value);

enum {
    SHOVE_FIELD_OPTIONAL = 1,   /* it may be SHOVE_TYPE_NONE */
    SHOVE_FIELD_REQUIRED = 2,   /* it has no default, where it is used */
    SHOVE_FIELD_READ_ONLY = 4,  /* it is worked out, and is in no descriptor */
    SHOVE_FIELD_FIXED = 8,      /* it is given at the making, and cannot be set later */
    SHOVE_FIELD_WHOLE = 16,     /* a whole number */
    SHOVE_FIELD_UNIFORM = 32,   /* a vector that may be given as one number */
    SHOVE_FIELD_DIRECTION = 64, /* a vector whose length does not matter and is not 0 */
    SHOVE_FIELD_OWNER = 128,    /* the thing's owner may write it; otherwise only the level may */
    SHOVE_FIELD_LONG = 256,     /* text of up to SHOVE_MAX_SCRIPT bytes, not SHOVE_MAX_TEXT */
    SHOVE_FIELD_FILE = 512,     /* the name of a file, which the hash leaves out */
};

/* One row of a table. */
typedef struct shove_field {
    const char *name; /* as in a level file; "motor.speed" is the member "speed" of "motor" */
    shove_kind kind;
    shove_type type;
    const char *unit; /* "" when it has none */
    const char *help;
    double min, max;            /* of each number in the value */
    const char *const *choices; /* ends with null */
    uint32_t uses;              /* bit i: it counts for the mobility, joint type or shape type i; 0 for a command's */
    uint32_t flags;             /* SHOVE_FIELD_ bits */
} shove_field;

/* A row of a kind's table; null past the last. Arrays (keys, neighbours, points, triangles, heights, parts) are in no
 * table. */
const shove_field *shove_field_at(shove_kind kind, size_t index);
/* The row with this name; null when there is none. */
const shove_field *shove_field_find(shove_kind kind, const char *name);
/* The field that a misspelt name most likely meant; null when none is close. */
const shove_field *shove_field_suggest(shove_kind kind, const char *name);

/* Whether the field has an effect for this mobility, or this type of joint, shape or command. */
bool shove_field_applies(const shove_field *field, int variant);

/* The field's default; SHOVE_TYPE_NONE when it has none. */
shove_value shove_field_default(const shove_field *field);
/* Reads it from an initialised descriptor of the field's kind. SHOVE_TYPE_NONE if it is left out or read-only. */
shove_value shove_field_read(const shove_field *field, const void *def);
/* Checks the value and stores it; text is not copied. A refusal is written to `message`, which may be null, such as
 * `"restitution" must be from 0 to 1, not 3`. */
shove_status shove_field_write(const shove_field *field, void *def, shove_value value, char *message,
                               size_t message_size);

#ifdef __cplusplus
}
#endif

#endif
