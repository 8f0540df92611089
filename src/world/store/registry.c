#include "world/store/registry.h"

#include <string.h>

void list_append(const registry *all, size_t link_offset, uint32_t *first, uint32_t slot) {
    list_link *link = link_at(all, link_offset, slot);
    *link = (list_link){slot, 0};
    if (!*first) {
        *first = slot;
        return;
    }
    list_link *head = link_at(all, link_offset, *first);
    link->previous = head->previous;
    link_at(all, link_offset, head->previous)->next = slot;
    head->previous = slot;
}

void list_unlink(const registry *all, size_t link_offset, uint32_t *first, uint32_t slot) {
    list_link *link = link_at(all, link_offset, slot);
    link_at(all, link_offset, link->next ? link->next : *first)->previous = link->previous;
    if (*first == slot)
        *first = link->next;
    else
        link_at(all, link_offset, link->previous)->next = link->next;
    *link = (list_link){0, 0};
}

static void free_slot(registry *all, uint32_t slot) {
    entry *record = registry_at(all, slot);
    record->order.next = all->first_free;
    all->first_free = slot;
}

static bool add_slot(const shove_allocator *allocator, registry *all) {
    uint32_t slot = all->slots ? all->slots : 1;
    if (slot >= all->capacity && !memory_grow(allocator, &all->records, &all->capacity, slot + 1, all->record_size))
        return false;
    all->slots = slot + 1;
    *(entry *)registry_at(all, slot) = (entry){0};
    free_slot(all, slot);
    return true;
}

uint32_t registry_add(const shove_allocator *allocator, registry *all) {
    if (!all->first_free && !add_slot(allocator, all))
        return 0;
    uint32_t slot = all->first_free;
    entry *record = registry_at(all, slot);
    uint32_t generation = record->generation + 1;
    all->first_free = record->order.next;
    memset(record, 0, all->record_size);
    record->generation = generation;
    record->slot = slot;
    list_append(all, offsetof(entry, order), &all->first, slot);
    all->living++;
    return slot;
}

static void retire(registry *all, uint32_t slot, uint32_t generation) {
    list_unlink(all, offsetof(entry, order), &all->first, slot);
    all->living--;
    ((entry *)registry_at(all, slot))->generation = generation;
    if (generation < ID_GENERATIONS - 2) /* a slot that has used up its generations stays empty */
        free_slot(all, slot);
}

void registry_remove(registry *all, uint32_t slot) {
    retire(all, slot, ((const entry *)registry_at(all, slot))->generation + 1);
}

void registry_cancel(registry *all, uint32_t slot) {
    retire(all, slot, ((const entry *)registry_at(all, slot))->generation - 1);
}
