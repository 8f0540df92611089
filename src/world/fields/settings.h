/* A descriptor stored small: only the fields that differ from their defaults, packed in the table's order. It holds a
 * reference to each of its texts and shapes. Zeroed settings are all defaults. */
#ifndef SHOVE_WORLD_FIELDS_SETTINGS_H
#define SHOVE_WORLD_FIELDS_SETTINGS_H

#include "world/fields/row_sets.h"
#include "world/store/texts.h"

typedef struct settings {
    uint64_t
        filter; /* has the `offset_bit` of each field that is present, so most others are known at once not to be */
    uint64_t *words; /* the set of the rows that are present, and then their values */
} settings;

static inline uint64_t offset_bit(size_t offset) { return UINT64_C(1) << offset / sizeof(uint64_t) % 64; }

/* False when out of memory. */
bool settings_pack(text_store *store, shove_kind kind, const void *def, settings *packed);
/* The same for these rows alone; the rest get their defaults. It is quicker where `def` has texts from `earlier`, which
 * stays as it is and may be null. */
bool settings_pack_rows(text_store *store, shove_kind kind, const void *def, const row_set *rows,
                        const settings *earlier, settings *packed);
void settings_unpack(shove_kind kind, const settings *packed, void *def);
void settings_release(text_store *store, shove_kind kind, settings *packed);

/* The rows that are present. */
row_cursor settings_rows(shove_kind kind, const settings *packed);
/* The field that lies at `offset` in the descriptor. The address lasts until the settings change. */
const void *settings_search(shove_kind kind, const settings *packed, size_t offset);
static inline const void *settings_peek(shove_kind kind, const settings *packed, size_t offset) {
    return packed->filter & offset_bit(offset) ? settings_search(kind, packed, offset)
                                               : (const char *)field_defaults_of(kind) + offset;
}
/* Changes one field. False when out of memory, which cannot happen to a field that is present. */
bool settings_put(text_store *store, settings *packed, const shove_field *field, const shove_value *value);

uint64_t settings_hash(shove_kind kind, const settings *packed, uint64_t hash);

#endif
