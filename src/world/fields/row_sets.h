/* Sets of the rows of one table, and finding the rows in which two descriptors differ. */
#ifndef SHOVE_WORLD_FIELDS_ROW_SETS_H
#define SHOVE_WORLD_FIELDS_ROW_SETS_H

#include "world/fields/tables.h"
#include <string.h>

static inline size_t row_words(const field_table *table) { return (table->count + 63) / 64; }

static inline size_t row_index(const shove_field *field) {
    return (size_t)(row_of(field) - field_table_of(field->kind)->rows);
}
static inline void rows_add(row_set *rows, size_t index) { rows->words[index / 64] |= UINT64_C(1) << index % 64; }
static inline void rows_remove(row_set *rows, size_t index) { rows->words[index / 64] &= ~(UINT64_C(1) << index % 64); }

static inline row_set rows_union(row_set a, row_set b) {
    for (size_t i = 0; i < ROW_SET_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

static inline row_set rows_without(row_set a, row_set b) {
    for (size_t i = 0; i < ROW_SET_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

static inline bool rows_equal(row_set a, row_set b) { return memcmp(&a, &b, sizeof a) == 0; }
static inline bool rows_any(row_set rows) { return !rows_equal(rows, (row_set){0}); }
static inline bool rows_meet(row_set a, row_set b) { return !rows_equal(a, rows_without(a, b)); }

/* Goes through a set in the table's order: `for (row_cursor at = rows_in(table, words); rows_next(&at);)`. */
typedef struct row_cursor {
    const field_row *row;
    const field_table *table;
    const uint64_t *words;
    size_t word;
    uint64_t rest; /* of that word */
} row_cursor;

static inline row_cursor rows_in(const field_table *table, const uint64_t *words) {
    return (row_cursor){NULL, table, words, 0, words[0]};
}

static inline bool rows_next(row_cursor *at) {
    while (!at->rest) {
        if (++at->word >= row_words(at->table))
            return false;
        at->rest = at->words[at->word];
    }
    at->row = &at->table->rows[64 * at->word + (size_t)__builtin_ctzll(at->rest)];
    at->rest &= at->rest - 1;
    return true;
}

static inline __attribute__((always_inline)) bool row_differs(const field_row *row, const void *def,
                                                              const void *defaults) {
    size_t size = field_size(&row->field);
    if (!is_stored(&row->field))
        return false;
    const char *ours = (const char *)def + row->offset, *theirs = (const char *)defaults + row->offset;
    if (size < sizeof(uint64_t))
        return size == 1 ? *ours != *theirs : memcmp(ours, theirs, sizeof(uint32_t)) != 0;
    uint64_t difference = 0;
    for (size_t at = 0; at < size; at += sizeof difference) {
        uint64_t a = 0, b = 0;
        memcpy(&a, ours + at, sizeof a);
        memcpy(&b, theirs + at, sizeof b);
        difference |= a ^ b;
    }
    return difference != 0;
}

#endif
