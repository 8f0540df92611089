/* Finding things by id and by name. */
#ifndef SHOVE_WORLD_IDS_H
#define SHOVE_WORLD_IDS_H

#include "world/errors.h"

/* Null for a kind that has no records. */
registry *registry_of(const shove_world *world, shove_kind kind);
/* The descriptor that the world itself, or a living thing of a system's kind, keeps whole. It holds its texts. */
void *record_def(const shove_world *world, shove_id id);

/* The living record of this kind; else null, with the refusal recorded. */
void *world_lookup(shove_world *world, shove_kind kind, shove_id id);
static inline object *object_lookup(shove_world *world, shove_id id) {
    return world_lookup(world, SHOVE_KIND_OBJECT, id);
}

/* Adds a zeroed record, under a name that is null or not yet taken. 0 on failure. */
uint32_t record_add(shove_world *world, registry *all, const char *name);
/* The first takes back a `record_add` that came to nothing. */
void record_cancel(shove_world *world, registry *all, uint32_t slot);
void record_remove(shove_world *world, registry *all, uint32_t slot);
shove_status record_rename(shove_world *world, shove_id id, const char *name);

#endif
