/* Whole descriptors: taking in a caller's, comparing them with the defaults, and hashing them. */
#ifndef SHOVE_WORLD_FIELDS_DESCRIPTORS_H
#define SHOVE_WORLD_FIELDS_DESCRIPTORS_H

#include "world/fields/row_sets.h"
#include "world/fields/values.h"

/* Refuses a null descriptor. The second also copies it. */
bool check_given(const void *def, refusal why);
bool struct_import(void *ours, size_t size, const void *theirs, refusal why);
/* The same for a descriptor, with every field checked. */
bool def_import(shove_kind kind, void *ours, const void *theirs, refusal why);
/* The same for an object's, which has no required field. Each row that is not in `given` has its default. */
bool object_def_import(shove_object_def *ours, const shove_object_def *theirs, row_set *given, refusal why);

/* The stored rows whose bytes are not the default's. */
void rows_that_differ(shove_kind kind, const void *def, row_set *rows);

/* The stored rows that hold ids, and the id that such a row has in a descriptor. */
row_set id_rows(shove_kind kind);
static inline shove_id *id_in(const field_row *row, void *def) { return (shove_id *)((char *)def + row->offset); }

/* A field that has its default adds nothing, and nor does the name of a file. Texts are stored ones. */
uint64_t field_hash(const field_row *row, const void *bytes, uint64_t hash);
uint64_t def_hash(shove_kind kind, const void *def, uint64_t hash);

#endif
