#include "world/visit/visit.h"

#include "base/hash.h"
#include "world/interactions.h"
#include "world/objects/mobility.h"
#include "world/systems.h"

object *visit_object(const shove_world *world, archive *file, uint32_t slot) {
    if (!archive_index(file, &slot, (size_t)world->objects.slots + !world->objects.slots) || !slot)
        return NULL;
    return archive_require(file, object_at(world, slot)->entry.generation & 1) ? object_at(world, slot) : NULL;
}

void visit_direction(archive *file, dvec3 *direction) {
    ARCHIVE_DOUBLES(file, *direction, 2);
    archive_require(file, fabs(dvec3_length(*direction) - 1) < 1e-3);
}

static void visit_rotation(archive *file, dquat *turn) {
    ARCHIVE_DOUBLES(file, *turn, 2);
    archive_require(file,
                    fabs(turn->x * turn->x + turn->y * turn->y + turn->z * turn->z + turn->w * turn->w - 1) < 1e-3);
}

void visit_put(shove_world *world, archive *file, object *it, const char *name, shove_value value) {
    if (file->reading && archive_ok(file))
        archive_has_memory(
            file, settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, name), &value));
}

void visit_slots(archive *file, const registry *all, size_t link_offset, uint32_t slot) {
    while (archive_index(file, &slot, all->slots) && slot)
        slot = link_at(all, link_offset, slot)->next;
}

/* Reading takes the list apart, and marks each member as waiting for its place. */
void visit_order(archive *file, const registry *all, size_t link_offset, uint32_t *first) {
    const list_link waiting = {UINT32_MAX, 0};
    if (!*first || !link_at(all, link_offset, *first)->next)
        return;
    if (!file->reading) {
        visit_slots(file, all, link_offset, *first);
        return;
    }
    uint32_t count = 0;
    for (uint32_t slot = 0; (slot = *first); count++) {
        list_unlink(all, link_offset, first, slot);
        *link_at(all, link_offset, slot) = waiting;
    }
    for (uint32_t slot = 0; archive_index(file, &slot, all->slots) && slot; count--) {
        if (!archive_require(file, registry_find(all, registry_id(all, slot)) &&
                                       link_at(all, link_offset, slot)->previous == waiting.previous))
            return;
        list_append(all, link_offset, first, slot);
    }
    archive_require(file, count == 0);
}

/* A save's text leaves out the id of a thing that has been removed. */
static void visit_stale_id(shove_world *world, archive *file, object *it, const field_row *row) {
    shove_id id = *(const shove_id *)settings_peek(SHOVE_KIND_OBJECT, &it->settings, row->offset), loaded = id;
    archive_word(file, &id);
    if (id != loaded && archive_require(file, !loaded && !shove_exists(world, id)))
        visit_put(world, file, it, row->field.name, shove_id_value(id));
}

/* A save's text gives a rider's pose in the world, and so only to within rounding relative to its carrier. */
static void visit_stored_pose(shove_world *world, archive *file, object *it) {
    if (!has_body(it)) {
        shove_value position = {.type = SHOVE_TYPE_VECTOR, .vector = SETTING(it, dvec3, position)};
        ARCHIVE_DOUBLES(file, position.vector, MOST_LENGTH);
        visit_put(world, file, it, "position", position);
    }
    if (!has_body(it) || handler_of(it->mobility)->upright) {
        shove_value rotation = {.type = SHOVE_TYPE_ROTATION, .rotation = SETTING(it, dquat, rotation)};
        visit_rotation(file, &rotation.rotation);
        visit_put(world, file, it, "rotation", rotation);
    }
}

static void visit_objects(shove_world *world, archive *file) {
    const row_set ids = id_rows(SHOVE_KIND_OBJECT);
    FOR_EACH_SLOT (&world->objects, slot) {
        object *it = object_at(world, slot);
        if (file->hashing)
            archive_mix(file, settings_hash(SHOVE_KIND_OBJECT, &it->settings, id_of(world, it)));
        for (row_cursor at = rows_in(field_table_of(SHOVE_KIND_OBJECT), ids.words); rows_next(&at);)
            visit_stale_id(world, file, it, at.row);
        visit_stored_pose(world, file, it);
        if (can_move(it) && resumes_exactly(world))
            archive_flag(file, &it->stopped);
    }
}

static void visit_joints(shove_world *world, archive *file) {
    FOR_EACH_SLOT (&world->joints, slot) {
        joint *it = joint_at(world, slot);
        if (file->hashing)
            archive_mix(file, settings_hash(SHOVE_KIND_JOINT, &it->settings, hash_number(slot, it->winding)));
        for (int end = 0; end < 2; end++) {
            ARCHIVE_DOUBLES(file, it->frames[end].position, MOST_LENGTH);
            visit_rotation(file, &it->frames[end].rotation);
        }
        ARCHIVE_DOUBLES(file, it->start_length, MOST_LENGTH);
    }
}

static void visit_overlaps(shove_world *world, archive *file) {
    keymap *overlaps = &world->events.overlaps;
    uint32_t count = overlaps->count;
    archive_flag(file, &world->events.recount);
    archive_count(file, &count, sizeof(keymap_slot));
    uint64_t sum = 0; /* the map's order follows its capacity, which is not state */
    for (uint32_t i = 0; !file->reading && i < overlaps->capacity; i++) {
        keymap_slot *slot = &overlaps->slots[i];
        if (slot->key.a && file->hashing)
            sum += hash_bytes(0, slot, sizeof *slot);
        else if (slot->key.a)
            shove_archive_bytes(file, slot, sizeof *slot);
    }
    archive_mix(file, sum);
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

static void visit_active(shove_world *world, archive *file, uint32_t *first) {
    if (!file->reading) {
        visit_slots(file, &world->objects, offsetof(object, as_active), *first);
        return;
    }
    while (*first)
        object_deactivate(world, object_at(world, *first));
    for (const object *it = NULL; (it = visit_object(world, file, 0));) {
        bool fits = handler_of(it->mobility)->is_active && active_list_of(world, it) == first;
        if (archive_require(file, fits && !list_is_linked(it->as_active)))
            list_append(&world->objects, offsetof(object, as_active), first, slot_of(it));
    }
}

static void visit_orders(shove_world *world, archive *file) {
    visit_active(world, file, &world->active_kinematic);
    visit_active(world, file, &world->active_dynamic);
    FOR_EACH_SLOT (&world->objects, slot) {
        object *it = object_at(world, slot);
        visit_order(file, &world->objects, offsetof(object, as_rider), &it->riders);
        visit_order(file, &world->joints, offsetof(joint, at_end[0]), &it->joints[0]);
        visit_order(file, &world->joints, offsetof(joint, at_end[1]), &it->joints[1]);
    }
}

bool visit_world(shove_world *world, archive *file) {
    archive_mix(file, def_hash(SHOVE_KIND_WORLD, &world->def, hash_word(interactions_hash(world), world->steps)));
    visit_objects(world, file);
    visit_joints(world, file);
    if (resumes_exactly(world))
        visit_overlaps(world, file);
    FOR_EACH_HOOK (world, row, visit)
        if (archive_ok(file))
            row->def->on.visit(world, file);
    if (archive_ok(file) && resumes_exactly(world)) /* last, as reading a system may add to the lists */
        visit_orders(world, file);
    return archive_ok(file);
}

uint64_t shove_hash(shove_world *world) {
    archive file = {.hashing = true};
    visit_world(world, &file);
    return world->backend->hash(world->physics, file.hash);
}
