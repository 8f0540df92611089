/* The records of one kind, in slots with generations. Slot 0 is never used, so 0 means none. */
#ifndef SHOVE_WORLD_STORE_REGISTRY_H
#define SHOVE_WORLD_STORE_REGISTRY_H

#include "base/memory.h"
#include "shove/world.h"

/* A record's place in a list, which is known by its first slot. The first one's `previous` is the last. */
typedef struct list_link {
    uint32_t previous, next;
} list_link;

/* Every record starts with this. */
typedef struct entry {
    uint32_t generation; /* odd while it lives */
    uint32_t slot;
    list_link order;  /* among the living, or among the free */
    const char *name; /* a stored text, or null */
} entry;

typedef struct registry {
    char *records; /* they move when one is added */
    size_t record_size;
    uint32_t slots, capacity, living;
    uint32_t first, first_free;
    shove_kind kind;
} registry;

enum { ID_KIND_SHIFT = 60, ID_GENERATION_SHIFT = 32, ID_GENERATIONS = 1 << 28 };

static inline uint32_t id_slot(shove_id id) { return (uint32_t)id; }
static inline shove_kind id_kind(shove_id id) { return (shove_kind)(id >> ID_KIND_SHIFT); }

static inline void *registry_at(const registry *all, uint32_t slot) { return all->records + slot * all->record_size; }

static inline shove_id registry_id(const registry *all, uint32_t slot) {
    if (!slot)
        return SHOVE_NO_ID;
    const entry *record = registry_at(all, slot);
    return (shove_id)all->kind << ID_KIND_SHIFT | (shove_id)record->generation << ID_GENERATION_SHIFT | slot;
}

/* Null unless the id names a living record. */
static inline void *registry_find(const registry *all, shove_id id) {
    uint32_t slot = id_slot(id);
    bool found = slot && slot < all->slots && (id >> ID_GENERATION_SHIFT & 1) && registry_id(all, slot) == id;
    return found ? registry_at(all, slot) : NULL;
}

/* Goes through the living in the order of their making. The loop must not remove the one that it is at. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `slot` is a name */
#define FOR_EACH_SLOT(all, slot) \
    for (uint32_t slot = (all)->first; slot; slot = ((const entry *)registry_at(all, slot))->order.next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A zeroed record's slot; 0 when out of memory. */
uint32_t registry_add(const shove_allocator *allocator, registry *all);
void registry_remove(registry *all, uint32_t slot);
/* Takes back the last `registry_add`, so that a failed call leaves no trace in later ids. */
void registry_cancel(registry *all, uint32_t slot);

/* `link_offset` is where the list's `list_link` lies in a record. */
static inline list_link *link_at(const registry *all, size_t link_offset, uint32_t slot) {
    return (list_link *)((char *)registry_at(all, slot) + link_offset);
}
void list_append(const registry *all, size_t link_offset, uint32_t *first, uint32_t slot);
void list_unlink(const registry *all, size_t link_offset, uint32_t *first, uint32_t slot);

static inline bool list_is_linked(list_link link) { return link.previous != 0; }

#endif
