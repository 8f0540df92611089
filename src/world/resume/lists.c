/* Who is in which of the world's lists, and in what order. */
#include "systems/crush/crush.h"
#include "systems/rooms/rooms.h"
#include "systems/rooms/tree.h"
#include "world/objects/mobility.h"
#include "world/resume/resume.h"

void write_list(archive *file, const registry *all, size_t link_offset, uint32_t slot) {
    while (archive_index(file, &slot, all->slots) && slot)
        slot = link_at(all, link_offset, slot)->next;
}

static void transfer_members(archive *file, shove_world *world, uint32_t slot) {
    uint32_t *members = &room_at(world, slot)->members;
    if (!file->reading) {
        write_list(file, &world->objects, offsetof(object, in_room), *members);
        return;
    }
    for (object *it = NULL;
         (it = transfer_object(file, world, 0)) && archive_require(file, can_move(it) && !it->room);) {
        it->room = slot;
        list_append(&world->objects, offsetof(object, in_room), members, slot_of(world, it));
    }
}

/* It is made afresh when the rooms have changed. */
static void transfer_running(archive *file, shove_world *world) {
    index_array *running = &world->room_state.running;
    uint32_t count = running->count;
    if (file->reading)
        archive_has_memory(file, room_tree_refresh(world));
    if (!archive_index(file, &count, (size_t)world->rooms.living + 1))
        return;
    running->count = count;
    for (uint32_t i = 0; i < count; i++) {
        archive_index(file, &running->items[i], world->rooms.slots);
        archive_require(file, registry_find(&world->rooms, registry_id(&world->rooms, running->items[i])) != NULL);
    }
}

bool transfer_rooms(archive *file, shove_world *world) {
    room_state *state = &world->room_state;
    bool stale = state->tree_stale;
    archive_flag(file, &stale);
    archive_flag(file, &state->tracking);
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next) {
        object *it = object_at(world, slot);
        if (file->reading)
            rooms_forget(world, it);
        if (can_move(it)) {
            archive_flag(file, &it->room_stopped);
            archive_flag(file, &it->stopped);
        }
    }
    for (uint32_t slot = world->rooms.first; slot; slot = room_at(world, slot)->entry.order.next) {
        archive_flag(file, &room_at(world, slot)->running);
        transfer_members(file, world, slot);
    }
    if (!stale)
        transfer_running(file, world);
    state->tree_stale = stale;
    return archive_ok(file);
}

static void add_crush(archive *file, shove_world *world, crush added, bool passes) {
    const object *mover = registry_find(&world->objects, added.mover),
                 *victim = registry_find(&world->objects, added.victim);
    if (!mover || !victim || mover == victim || !has_body(mover) || !has_body(victim)) {
        archive_require(file, false);
        return;
    }
    uint64_t *place = keymap_add(world->allocator, &world->crush_index, (keymap_key){added.mover, added.victim});
    if (!archive_has_memory(file, place != NULL) || !place || !archive_require(file, !*place))
        return;
    shove_constraint_def passage = crush_passage(mover->body, victim->body);
    if (passes)
        archive_has_memory(file, world->backend->add_constraint(world->physics, &passage, &added.passage) == SHOVE_OK);
    archive_has_memory(file, ARRAY_PUSH(world->allocator, world->crushes, added));
    *place = world->crushes.count;
}

static void transfer_crushes(archive *file, shove_world *world) {
    uint32_t count = world->crushes.count;
    archive_count(file, &count, sizeof(shove_id));
    for (uint32_t i = 0; i < count && archive_ok(file); i++) {
        crush it = file->reading ? (crush){.passage = NO_CONSTRAINT} : world->crushes.items[i];
        bool passes = it.passage != NO_CONSTRAINT;
        archive_word(file, &it.mover);
        archive_word(file, &it.victim);
        archive_word(file, &it.seen);
        if (archive_flag(file, &passes) && file->reading)
            add_crush(file, world, it, passes);
    }
}

static void transfer_overlaps(archive *file, shove_world *world) {
    keymap *overlaps = &world->events.overlaps;
    uint32_t count = overlaps->count;
    archive_flag(file, &world->events.recount);
    archive_count(file, &count, sizeof(keymap_slot));
    for (uint32_t i = 0; !file->reading && i < overlaps->capacity; i++)
        if (overlaps->slots[i].key.a)
            shove_archive_bytes(file, &overlaps->slots[i], sizeof(keymap_slot));
    for (uint32_t i = 0; file->reading && i < count; i++) {
        keymap_slot slot;
        if (!shove_archive_bytes(file, &slot, sizeof slot) ||
            !archive_require(file, slot.key.a && slot.key.a < slot.key.b))
            return;
        uint64_t *value = keymap_add(world->allocator, overlaps, slot.key);
        if (archive_has_memory(file, value != NULL) && value)
            *value = slot.value;
    }
}

bool transfer_meetings(archive *file, shove_world *world) {
    transfer_crushes(file, world);
    transfer_overlaps(file, world);
    return archive_ok(file);
}

/* The order of a list whose members are known. `members` is a cleared flag for each slot, and stays so. */
static void transfer_order(archive *file, const registry *all, size_t link_offset, uint32_t *first, bool *members) {
    if (!*first || !link_at(all, link_offset, *first)->next)
        return;
    if (!file->reading) {
        write_list(file, all, link_offset, *first);
        return;
    }
    uint32_t waiting = 0;
    for (uint32_t slot = *first; slot; slot = link_at(all, link_offset, slot)->next, waiting++)
        members[slot] = true;
    for (uint32_t slot = 0; archive_index(file, &slot, all->slots) && slot && archive_require(file, members[slot]);) {
        members[slot] = false;
        waiting--;
        list_unlink(all, link_offset, first, slot);
        list_append(all, link_offset, first, slot);
    }
    archive_require(file, waiting == 0);
}

static bool may_have_duty(const object *it, bool walkers) {
    bool mover = it->mobility == SHOVE_ON_PATH || it->mobility == SHOVE_SCRIPTED;
    return !list_is_linked(it->on_duty) && (walkers ? it->mobility == SHOVE_CHARACTER : mover);
}

static void transfer_duties(archive *file, shove_world *world, uint32_t *first) {
    if (!file->reading) {
        write_list(file, &world->objects, offsetof(object, on_duty), *first);
        return;
    }
    while (*first)
        duty_leave(world, object_at(world, *first));
    for (const object *it = NULL;
         (it = transfer_object(file, world, 0)) && archive_require(file, may_have_duty(it, first == &world->walkers));)
        list_append(&world->objects, offsetof(object, on_duty), first, slot_of(world, it));
}

bool transfer_orders(archive *file, shove_world *world) {
    bool *members = memory_allocate(file->allocator, (size_t)world->objects.slots + world->joints.slots, sizeof(bool));
    if (!members)
        return archive_has_memory(file, false);
    transfer_duties(file, world, &world->movers);
    transfer_duties(file, world, &world->walkers);
    transfer_order(file, &world->objects, offsetof(object, as_watched), &world->watched, members);
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next) {
        object *it = object_at(world, slot);
        transfer_order(file, &world->objects, offsetof(object, as_rider), &it->riders, members);
        transfer_order(file, &world->joints, offsetof(joint, at_end[0]), &it->joints[0], members);
        transfer_order(file, &world->joints, offsetof(joint, at_end[1]), &it->joints[1], members);
    }
    memory_release(file->allocator, members);
    return archive_ok(file);
}
