/* Reading leaves the slots of the living first among the free, in their order. */
#include "world/visit/ids.h"

#include "world/ids.h"
#include "world/interactions.h"
#include <string.h>

static entry *entry_at(const registry *all, uint32_t slot) { return registry_at(all, slot); }

/* `previous` marks the slots that are listed, until they are used. Returns where the next list is to hang. */
static uint32_t *read_list(archive *file, const registry *all, uint32_t *link_to, bool living) {
    for (uint32_t slot = 0; archive_index(file, &slot, all->slots ? all->slots : 1) && slot;) {
        entry *record = entry_at(all, slot);
        if (!archive_require(file, !record->order.previous && (record->generation & 1) == living &&
                                       record->generation < ID_GENERATIONS - 2))
            break;
        record->generation -= living;
        record->order.previous = 1;
        *link_to = slot;
        link_to = &record->order.next;
    }
    return link_to;
}

static bool visit_registry(archive *file, const shove_world *world, registry *all) {
    uint32_t slots = all->slots;
    archive_count(file, &slots, sizeof(uint32_t));
    if (file->reading && slots &&
        archive_has_memory(file,
                           memory_grow(world->allocator, &all->records, &all->capacity, slots, all->record_size))) {
        all->slots = slots;
        for (uint32_t slot = 1; slot < slots; slot++)
            *entry_at(all, slot) = (entry){0};
    }
    for (uint32_t slot = 1; slot < all->slots; slot++)
        archive_index(file, &entry_at(all, slot)->generation, ID_GENERATIONS);
    if (!file->reading) {
        visit_slots(file, all, offsetof(entry, order), all->first);
        visit_slots(file, all, offsetof(entry, order), all->first_free);
        return archive_ok(file);
    }
    read_list(file, all, read_list(file, all, &all->first_free, true), false);
    for (uint32_t slot = 1; slot < all->slots; slot++)
        archive_require(file, entry_at(all, slot)->generation % 2 == 0);
    return archive_ok(file);
}

/* A number that is free has an empty name. */
static void write_classes(archive *file, const shove_world *world) {
    for (uint32_t i = 0; i < world->class_count; i++) {
        const char *name = world->class_names[i];
        uint32_t length = name ? text_header_of(name)->length : 0;
        archive_index(file, &length, SHOVE_MAX_TEXT + 1);
        shove_archive_bytes(file, (char *)name, length);
    }
}

static void read_classes(archive *file, shove_world *world, uint32_t count) {
    for (uint32_t index = 1, length = 0, given = 0; index <= count && archive_ok(file); index++) {
        char name[SHOVE_MAX_TEXT + 1];
        archive_index(file, &length, sizeof name);
        shove_archive_bytes(file, name, length);
        name[length] = '\0';
        world->classes_in_use = index - 1;
        if (!length)
            archive_has_memory(file, class_skip(world));
        else if (archive_has_memory(file, class_register(world, name, &given)))
            archive_require(file, given == index);
    }
    world->classes_in_use = 0;
}

bool visit_ids(shove_world *world, archive *file) {
    uint32_t classes = world->class_count;
    archive_count(file, &classes, sizeof(uint32_t));
    if (file->reading)
        read_classes(file, world, classes);
    else
        write_classes(file, world);
    for (shove_kind kind = 0; field_table_of(kind) && archive_ok(file); kind++)
        if (registry_of(world, kind))
            visit_registry(file, world, registry_of(world, kind));
    return archive_ok(file);
}
