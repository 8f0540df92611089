/* Checking values against their fields, and moving them in and out of descriptors. */
#ifndef SHOVE_WORLD_FIELDS_VALUES_H
#define SHOVE_WORLD_FIELDS_VALUES_H

#include "world/fields/tables.h"

/* Where a refusal is worded. `text` may be null. */
typedef struct refusal {
    char *text;
    size_t size;
} refusal;

/* Always false. */
__attribute__((format(printf, 2, 3))) bool decline(refusal why, const char *format, ...);

/* Checks the value, and brings it to the field's own type and form. */
bool field_accept(const shove_field *field, shove_value *value, refusal why);
/* The same for a rotation, without a word of why not. */
bool rotation_make_unit(shove_quat *q);

shove_value field_load(const shove_field *field, const void *bytes);
/* The value is one that `field_accept` passed. */
void field_store(const shove_field *field, void *bytes, const shove_value *value);

#endif
