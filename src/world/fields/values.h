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

/* Where a script came from is not state: a save in another folder names it differently. */
static inline bool is_file_name(const shove_field *field) { return field->flags & SHOVE_FIELD_FILE; }

shove_value field_load(const shove_field *field, const void *bytes);
/* The value is one that `field_accept` passed. */
void field_store(const shove_field *field, void *bytes, const shove_value *value);

/* Refuses a null descriptor. The second also copies it. */
bool check_given(const void *def, refusal why);
bool struct_import(void *ours, size_t size, const void *theirs, refusal why);
/* The same for a descriptor, with every field checked. */
bool def_import(shove_kind kind, void *ours, const void *theirs, refusal why);
/* The same for an object's, which has no required field. Each row that is not in `given` has its default. */
bool object_def_import(shove_object_def *ours, const shove_object_def *theirs, uint64_t *given, refusal why);

/* A bit for each stored row whose bytes are not the default's. */
uint64_t rows_that_differ(shove_kind kind, const void *def);

#endif
