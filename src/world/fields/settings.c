#include "world/fields/settings.h"

#include "geometry/build.h"
#include "world/fields/descriptors.h"

static size_t words_in(const field_row *row) { return (field_size(&row->field) + 7) / 8; }

static size_t bytes_for(const field_table *table, const uint64_t *rows) {
    size_t count = row_words(table);
    for (row_cursor at = rows_in(table, rows); rows_next(&at);)
        count += words_in(at.row);
    return count * sizeof *rows;
}

/* Goes through the fields that are present, and their values. */
typedef struct field_cursor {
    row_cursor at;
    uint64_t *value, *end;
} field_cursor;

row_cursor settings_rows(shove_kind kind, const settings *packed) {
    static const row_set NO_ROWS = {0};
    return rows_in(FIELD_TABLES[kind], packed->words ? packed->words : NO_ROWS.words);
}

static field_cursor fields_in(shove_kind kind, const settings *packed) {
    return (field_cursor){settings_rows(kind, packed), NULL,
                          packed->words ? packed->words + row_words(FIELD_TABLES[kind]) : NULL};
}

static inline bool fields_next(field_cursor *it) {
    if (!rows_next(&it->at))
        return false;
    it->value = it->end;
    it->end += words_in(it->at.row);
    return true;
}

/* Most fields are one word, which needs no call. */
static void copy_field(void *to, const void *from, size_t size) {
    if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, size);
}

static const void *pointer_in(const uint64_t *words) {
    const void *pointer = NULL;
    memcpy(&pointer, words, sizeof pointer);
    return pointer;
}

/* Makes the words own what they point to. A text that `earlier` holds need not be looked up, however long it is. */
static bool hold(text_store *store, const shove_field *field, uint64_t *words, const settings *earlier) {
    if (field->type == SHOVE_TYPE_SHAPE)
        shape_retain(pointer_in(words));
    const char *text = field->type == SHOVE_TYPE_TEXT ? pointer_in(words) : NULL;
    if (!text || !*text)
        return true;
    if (earlier && memcmp(words, settings_peek(field->kind, earlier, row_of(field)->offset), sizeof text) == 0) {
        text_header_of(text)->references++;
        return true;
    }
    const char *stored = text_keep(store, text);
    memcpy(words, &stored, sizeof stored);
    return stored != NULL;
}

static void let_go(text_store *store, const shove_field *field, const uint64_t *words) {
    if (field->type == SHOVE_TYPE_SHAPE)
        shape_release(pointer_in(words));
    const char *text = field->type == SHOVE_TYPE_TEXT ? pointer_in(words) : NULL;
    if (text && *text)
        text_drop(store, text);
}

void settings_release(text_store *store, shove_kind kind, settings *packed) {
    field_cursor it = fields_in(kind, packed);
    while (fields_next(&it))
        let_go(store, &it.at.row->field, it.value);
    if (packed->words)
        slab_return(&store->blocks, packed->words, (size_t)(it.end - packed->words) * sizeof *it.end);
    *packed = (settings){0};
}

bool settings_pack(text_store *store, shove_kind kind, const void *def, settings *packed) {
    row_set rows;
    rows_that_differ(kind, def, &rows);
    return settings_pack_rows(store, kind, def, &rows, NULL, packed);
}

bool settings_pack_rows(text_store *store, shove_kind kind, const void *def, const row_set *rows,
                        const settings *earlier, settings *packed) {
    const field_table *table = FIELD_TABLES[kind];
    *packed = (settings){.words = slab_take(store->allocator, &store->blocks, bytes_for(table, rows->words))};
    if (!packed->words)
        return false;
    for (size_t i = 0; i < row_words(table); i++)
        packed->words[i] = rows->words[i];
    for (field_cursor it = fields_in(kind, packed); fields_next(&it);) {
        const field_row *row = it.at.row;
        packed->filter |= offset_bit(row->offset);
        copy_field(it.value, (const char *)def + row->offset, field_size(&row->field));
        if (!hold(store, &row->field, it.value, earlier)) {
            settings_release(store, kind, packed); /* the later words are still zero, and so hold nothing */
            return false;
        }
    }
    return true;
}

void settings_unpack(shove_kind kind, const settings *packed, void *def) {
    memcpy(def, field_defaults_of(kind), FIELD_TABLES[kind]->def_size);
    for (field_cursor it = fields_in(kind, packed); fields_next(&it);)
        copy_field((char *)def + it.at.row->offset, it.value, field_size(&it.at.row->field));
}

static uint64_t *words_at(shove_kind kind, const settings *packed, size_t offset) {
    for (field_cursor it = fields_in(kind, packed); fields_next(&it);)
        if (it.at.row->offset == offset)
            return it.value;
    return NULL;
}

const void *settings_search(shove_kind kind, const settings *packed, size_t offset) {
    const void *words = words_at(kind, packed, offset);
    return words ? words : (const char *)field_defaults_of(kind) + offset;
}

bool settings_put(text_store *store, settings *packed, const shove_field *field, const shove_value *value) {
    size_t offset = row_of(field)->offset;
    uint64_t *words = words_at(field->kind, packed, offset);
    if (words && field->type != SHOVE_TYPE_TEXT && field->type != SHOVE_TYPE_SHAPE) {
        field_store(field, words, value);
        return true;
    }
    any_def def;
    settings changed;
    row_set rows;
    settings_unpack(field->kind, packed, &def);
    field_store(field, (char *)&def + offset, value);
    rows_that_differ(field->kind, &def, &rows);
    if (!settings_pack_rows(store, field->kind, &def, &rows, packed, &changed))
        return false;
    settings_release(store, field->kind, packed);
    *packed = changed;
    return true;
}

uint64_t settings_hash(shove_kind kind, const settings *packed, uint64_t hash) {
    for (field_cursor it = fields_in(kind, packed); fields_next(&it);)
        hash = field_hash(it.at.row, it.value, hash);
    return hash;
}
