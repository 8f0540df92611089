/* Names and scripts, stored once each and counted, so that equal texts have equal addresses. */
#ifndef SHOVE_WORLD_STORE_TEXTS_H
#define SHOVE_WORLD_STORE_TEXTS_H

#include "base/keymap.h"
#include "shove/world.h"
#include "world/store/slab.h"

enum { RECENT_TEXTS = 7 };

typedef struct text_store {
    const shove_allocator *allocator;
    slab blocks;
    keymap by_hash;
    const char
        *recent[RECENT_TEXTS]; /* long ones, by their length: comparing a script is far quicker than hashing it */
} text_store;

/* What stands just before a stored text. */
typedef struct text_header {
    uint64_t hash;
    uint32_t references;
    uint32_t length;                 /* bytes */
    uint32_t account;                /* the account of this name; 0 if none */
    uint32_t class_index;            /* the class of this name; 0 if none */
    uint32_t named[SHOVE_KIND_ROOM]; /* by kind less one: the slot of the thing with this name; 0 if none */
} text_header;

/* The stored copy with one more reference; null when out of memory. */
const char *text_keep(text_store *store, const char *text);
/* Null does nothing. */
void text_drop(text_store *store, const char *stored);
/* Null if it is not stored. */
const char *text_find(const text_store *store, const char *text);
void text_store_release(text_store *store);

static inline text_header *text_header_of(const char *stored) { return (text_header *)stored - 1; }

/* One more reference to a stored text, or to null, for `text_drop`. */
static inline const char *text_hold(const char *stored) {
    if (stored)
        text_header_of(stored)->references++;
    return stored;
}

#endif
