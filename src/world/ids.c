#include "world/ids.h"

registry *registry_of(const shove_world *world, shove_kind kind) {
    if (kind == SHOVE_KIND_OBJECT || kind == SHOVE_KIND_JOINT)
        return (registry *)(kind == SHOVE_KIND_OBJECT ? &world->objects : &world->joints);
    const field_table *table = field_table_of(kind);
    return table && table->records ? table->records->records(world) : NULL;
}

void *record_def(const shove_world *world, shove_id id) {
    if (id == SHOVE_THE_WORLD)
        return (void *)&world->def;
    return (char *)registry_at(registry_of(world, id_kind(id)), id_slot(id)) +
           field_table_of(id_kind(id))->records->def_offset;
}

static entry *entry_of(const shove_world *world, shove_id id) {
    const registry *all = registry_of(world, id_kind(id));
    return all ? registry_find(all, id) : NULL;
}

void *world_lookup(shove_world *world, shove_kind kind, shove_id id) {
    void *record = id_kind(id) == kind ? entry_of(world, id) : NULL;
    if (!record)
        world_fail(world, SHOVE_NOT_FOUND, "the id names no %s; it may have been removed",
                   registry_of(world, kind) ? field_table_of(kind)->noun : "thing");
    return record;
}

static uint32_t *holder_of(const char *stored, shove_kind kind) { return &text_header_of(stored)->named[kind - 1]; }

static void forget_name(shove_world *world, shove_kind kind, entry *record) {
    if (record->name)
        *holder_of(record->name, kind) = 0;
    text_drop(&world->texts, record->name);
    record->name = NULL;
}

shove_status record_rename(shove_world *world, shove_id id, const char *name) {
    shove_kind kind = id_kind(id);
    const char *stored = name && *name ? text_keep(&world->texts, name) : NULL;
    if (name && *name && !stored)
        return fail_for_memory(world);
    uint32_t holder = stored ? *holder_of(stored, kind) : 0;
    if (holder && holder != id_slot(id)) {
        text_drop(&world->texts, stored);
        return world_fail(world, SHOVE_INVALID, "\"name\" must be unique, but another %s is named \"%.100s\"",
                          field_table_of(kind)->noun, name);
    }
    entry *record = entry_of(world, id);
    forget_name(world, kind, record);
    record->name = stored;
    if (stored)
        *holder_of(stored, kind) = id_slot(id);
    return SHOVE_OK;
}

uint32_t record_add(shove_world *world, registry *all, const char *name) {
    uint32_t slot = registry_add(world->allocator, all);
    if (!slot) {
        fail_for_memory(world);
    } else if (name && record_rename(world, registry_id(all, slot), name) != SHOVE_OK) {
        registry_cancel(all, slot);
        return 0;
    }
    return slot;
}

void record_cancel(shove_world *world, registry *all, uint32_t slot) {
    forget_name(world, all->kind, registry_at(all, slot));
    registry_cancel(all, slot);
}

void record_remove(shove_world *world, registry *all, uint32_t slot) {
    forget_name(world, all->kind, registry_at(all, slot));
    registry_remove(all, slot);
}

bool shove_exists(const shove_world *world, shove_id id) { return id == SHOVE_THE_WORLD || entry_of(world, id); }

shove_id shove_find(const shove_world *world, shove_kind kind, const char *name) {
    const registry *all = registry_of(world, kind);
    const char *stored = all && name ? text_find(&world->texts, name) : NULL;
    return stored ? registry_id(all, *holder_of(stored, kind)) : SHOVE_NO_ID;
}

const char *shove_name(const shove_world *world, shove_id id) {
    const entry *record = entry_of(world, id);
    return record ? record->name : NULL;
}

size_t shove_count(const shove_world *world, shove_kind kind) {
    const registry *all = registry_of(world, kind);
    return all ? all->living : 0;
}

shove_id shove_first(const shove_world *world, shove_kind kind) {
    const registry *all = registry_of(world, kind);
    return all ? registry_id(all, all->first) : SHOVE_NO_ID;
}

shove_id shove_next(const shove_world *world, shove_id id) {
    const entry *record = entry_of(world, id);
    return record ? registry_id(registry_of(world, id_kind(id)), record->order.next) : SHOVE_NO_ID;
}
