/* The public face of the field tables. */
#include "world/fields/spelling.h"
#include "world/fields/values.h"
#include <string.h>

enum { LONGEST_NAME = 40 };

const shove_field *shove_field_at(shove_kind kind, size_t index) {
    const field_table *table = field_table_of(kind);
    return table && index < table->count ? &table->rows[index].field : NULL;
}

const shove_field *shove_field_find(shove_kind kind, const char *name) {
    const field_table *table = field_table_of(kind);
    for (size_t i = 0; table && name && i < table->count; i++) {
        const shove_field *field = &table->rows[i].field;
        if (field->name[0] == name[0] && strcmp(field->name, name) == 0)
            return field;
    }
    return NULL;
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static bool same_letter(char a, char b) { return (a | 0x20) == (b | 0x20); }

size_t edit_distance(const char *a, const char *b) {
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_NAME || columns > LONGEST_NAME)
        return SIZE_MAX;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]),
                             least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

const shove_field *shove_field_suggest(shove_kind kind, const char *name) {
    const shove_field *nearest = NULL, *field = NULL;
    size_t fewest = name ? least(strlen(name) / 3, 3) + 1 : 0;
    for (size_t i = 0; name && (field = shove_field_at(kind, i)); i++) {
        size_t edits = edit_distance(name, field->name);
        if (edits < fewest) {
            fewest = edits;
            nearest = field;
        }
    }
    return nearest;
}

bool shove_field_applies(const shove_field *field, int variant) {
    const field_table *table = field_table_of(field->kind);
    if (table && table->applies)
        return table->applies(field, variant);
    return variant >= 0 && variant < 32 && (field->uses >> variant & 1);
}

shove_value shove_field_read(const shove_field *field, const void *def) {
    return is_stored(field) ? field_load(field, (const char *)def + row_of(field)->offset) : shove_none();
}

shove_value shove_field_default(const shove_field *field) {
    return field->flags & SHOVE_FIELD_REQUIRED ? shove_none() : shove_field_read(field, field_defaults_of(field->kind));
}

shove_status shove_field_write(const shove_field *field, void *def, shove_value value, char *message,
                               size_t message_size) {
    refusal why = {message, message_size};
    if (!is_stored(field)) {
        decline(why, "\"%s\" is read-only", field->name);
        return SHOVE_INVALID;
    }
    if (!field_accept(field, &value, why))
        return SHOVE_INVALID;
    field_store(field, (char *)def + row_of(field)->offset, &value);
    return SHOVE_OK;
}
