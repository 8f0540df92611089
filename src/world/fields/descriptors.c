#include "world/fields/descriptors.h"

#include "base/hash.h"
#include "geometry/build.h"
#include "world/store/texts.h"

bool check_given(const void *def, refusal why) { return def || decline(why, "the descriptor is null"); }

bool struct_import(void *ours, size_t size, const void *theirs, refusal why) {
    if (theirs)
        memcpy(ours, theirs, size);
    return check_given(theirs, why);
}

void rows_that_differ(shove_kind kind, const void *def, row_set *rows) {
    const field_table *table = field_table_of(kind);
    if (table->differing) {
        table->differing(def, rows);
        return;
    }
    *rows = (row_set){0};
    for (size_t i = 0; i < table->count; i++)
        if (row_differs(&table->rows[i], def, table->defaults))
            rows_add(rows, i);
}

static bool is_within(const shove_field *field, double number) {
    return number >= field->min && number <= field->max && is_set(number);
}

/* Passes the commonest kinds of good value where they lie. False settles nothing. */
static inline bool passes_in_place(const shove_field *field, void *bytes) {
    const double *numbers = bytes;
    if (field->flags & (SHOVE_FIELD_WHOLE | SHOVE_FIELD_DIRECTION | SHOVE_FIELD_REQUIRED))
        return false;
    if (field->type == SHOVE_TYPE_NUMBER)
        return is_within(field, numbers[0]);
    if (field->type == SHOVE_TYPE_VECTOR)
        return is_within(field, numbers[0]) && is_within(field, numbers[1]) && is_within(field, numbers[2]);
    if (field->type == SHOVE_TYPE_ROTATION)
        return rotation_make_unit(bytes);
    return field->type == SHOVE_TYPE_BOOLEAN;
}

static __attribute__((noinline)) bool import_field(const shove_field *field, void *bytes, refusal why) {
    shove_value value = field_load(field, bytes);
    if (!field_accept(field, &value, why))
        return false;
    field_store(field, bytes, &value);
    return true;
}

static bool import_whole(shove_kind kind, void *ours, const void *theirs, refusal why) {
    return struct_import(ours, field_table_of(kind)->def_size, theirs, why);
}

static inline bool import_row(const field_row *row, void *def, refusal why) {
    char *bytes = (char *)def + row->offset;
    return passes_in_place(&row->field, bytes) || import_field(&row->field, bytes, why);
}

bool def_import(shove_kind kind, void *ours, const void *theirs, refusal why) {
    const field_table *table = field_table_of(kind);
    if (!import_whole(kind, ours, theirs, why))
        return false;
    for (const field_row *row = table->rows; row < table->rows + table->count; row++)
        if (((row->field.flags & SHOVE_FIELD_REQUIRED) || row_differs(row, ours, field_defaults_of(kind))) &&
            !import_row(row, ours, why))
            return false;
    return true;
}

bool object_def_import(shove_object_def *ours, const shove_object_def *theirs, row_set *given, refusal why) {
    if (!import_whole(SHOVE_KIND_OBJECT, ours, theirs, why))
        return false;
    rows_that_differ(SHOVE_KIND_OBJECT, ours, given);
    for (row_cursor at = rows_in(field_table_of(SHOVE_KIND_OBJECT), given->words); rows_next(&at);)
        if (at.row->field.type != SHOVE_TYPE_SHAPE && !import_row(at.row, ours, why)) /* only a world checks shapes */
            return false;
    return true;
}

row_set id_rows(shove_kind kind) {
    const field_table *table = field_table_of(kind);
    row_set rows = {0};
    for (size_t i = 0; i < table->count; i++)
        if (table->rows[i].field.type == SHOVE_TYPE_ID && is_stored(&table->rows[i].field))
            rows_add(&rows, i);
    return rows;
}

uint64_t field_hash(const field_row *row, const void *bytes, uint64_t hash) {
    const shove_field *field = &row->field;
    size_t size = field_size(field);
    /* Where a script came from is not state: a save in another folder names it differently. */
    if (field->flags & SHOVE_FIELD_FILE ||
        memcmp(bytes, (const char *)field_defaults_of(field->kind) + row->offset, size) == 0)
        return hash;
    shove_value value = field_load(field, bytes);
    hash = hash_word(hash, row_index(field));
    if (value.type == SHOVE_TYPE_TEXT)
        return hash_word(hash, text_header_of(value.text)->hash);
    if (value.type == SHOVE_TYPE_SHAPE)
        return hash_number(hash, shape_mass(value.shape, NULL).volume);
    return value.type == SHOVE_TYPE_NONE ? hash : hash_bytes(hash, bytes, size);
}

uint64_t def_hash(shove_kind kind, const void *def, uint64_t hash) {
    const field_table *table = field_table_of(kind);
    for (const field_row *row = table->rows; row < table->rows + table->count; row++)
        if (is_stored(&row->field))
            hash = field_hash(row, (const char *)def + row->offset, hash);
    return hash;
}
