/* Finds the fields of a descriptor that are not at their defaults. */
#ifndef SHOVE_WORLD_FIELDS_COMPARE_H
#define SHOVE_WORLD_FIELDS_COMPARE_H

#include "world/fields/tables.h"

#include <string.h>

static inline __attribute__((always_inline)) bool row_differs(const field_row *row, const void *def,
                                                              const void *defaults) {
    size_t size = field_size(&row->field);
    if (row->field.flags & SHOVE_FIELD_READ_ONLY)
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
