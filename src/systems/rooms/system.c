/* The rooms' row in the table of systems. */
#include "base/hash.h"
#include "systems/rooms/fields.h"
#include "systems/rooms/records.h"
#include "systems/rooms/rooms.h"
#include "systems/rooms/tree.h"
#include "world/debug/pen.h"
#include "world/objects/pose.h"
#include "world/visit/visit.h"

static void visit_members(shove_world *world, archive *file, uint32_t slot) {
    uint32_t *members = &room_at(world, slot)->members;
    if (!file->reading) {
        visit_slots(file, &world->objects, OCCUPANT_LINK(world, in_room), *members);
        return;
    }
    for (object *it = NULL;
         (it = visit_object(world, file, 0)) && archive_require(file, can_move(it) && !occupant_of(world, it)->room);) {
        occupant_of(world, it)->room = slot;
        list_append(&world->objects, OCCUPANT_LINK(world, in_room), members, slot_of(it));
    }
}

/* It is made afresh when the rooms have changed. */
static void visit_running(shove_world *world, archive *file) {
    index_array *running = &rooms_of(world)->running;
    uint32_t count = running->count;
    if (file->reading)
        archive_has_memory(file, room_tree_refresh(world));
    if (!archive_index(file, &count, (size_t)room_records(world)->living + 1))
        return;
    running->count = count;
    for (uint32_t i = 0; i < count; i++) {
        archive_index(file, &running->items[i], room_records(world)->slots);
        archive_require(file, registry_find(room_records(world), registry_id(room_records(world), running->items[i])) !=
                                  NULL);
    }
}

static void visit_tracking(shove_world *world, archive *file) {
    room_state *state = rooms_of(world);
    bool stale = state->tree_stale;
    archive_flag(file, &stale);
    archive_flag(file, &state->tracking);
    FOR_EACH_SLOT (&world->objects, slot) {
        object *it = object_at(world, slot);
        if (file->reading)
            rooms_forget(world, it);
        if (can_move(it))
            archive_flag(file, &occupant_of(world, it)->stopped);
    }
    FOR_EACH_SLOT (room_records(world), slot) {
        archive_flag(file, &room_at(world, slot)->running);
        visit_members(world, file, slot);
    }
    if (!stale)
        visit_running(world, file);
    state->tree_stale = stale;
}

static void visit(shove_world *world, archive *file) {
    FOR_EACH_SLOT (room_records(world), slot) {
        const shove_room_def *def = &room_at(world, slot)->def;
        archive_mix(file, def_hash(SHOVE_KIND_ROOM, def, 0));
        for (size_t i = 0; i < def->neighbour_count; i++)
            archive_mix(file, text_header_of(def->neighbours[i])->hash);
    }
    uint64_t watched = 0;
    for (uint32_t slot = rooms_of(world)->watched; slot;
         slot = occupant_of(world, object_at(world, slot))->as_watched.next)
        watched += hash_word(0, slot);
    archive_mix(file, watched);
    if (!resumes_exactly(world) || (file->hashing && !rooms_of(world)->tracking))
        return; /* the rest is then worked out afresh */
    visit_order(file, &world->objects, OCCUPANT_LINK(world, as_watched), &rooms_of(world)->watched);
    visit_tracking(world, file);
}

static void watch(shove_world *world, object *it, bool watched) {
    if (watched != list_is_linked(occupant_of(world, it)->as_watched))
        (watched ? list_append : list_unlink)(&world->objects, OCCUPANT_LINK(world, as_watched),
                                              &rooms_of(world)->watched, slot_of(it));
}

shove_status write_watched(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    (void)field;
    watch(world, object_of(world, id), value.boolean);
    return SHOVE_OK;
}

shove_status read_room(shove_world *world, shove_id id, const shove_field *field, shove_value *value) {
    (void)field;
    if (!room_tree_build(world))
        return fail_for_memory(world);
    const object *it = object_of(world, id);
    uint32_t slot = room_holding(world, object_state(world, it).pose.position, occupant_of(world, it)->room);
    *value = slot ? shove_id_value(registry_id(room_records(world), slot)) : shove_none();
    return SHOVE_OK;
}

static shove_status refresh(shove_world *world) { return rooms_refresh(world) ? SHOVE_OK : fail_for_memory(world); }

static shove_status follow(shove_world *world, const shove_backend_report *report) {
    rooms_follow(world, report->moved, report->moved_count);
    return SHOVE_OK;
}

static void changed(shove_world *world, object *it, const shove_object_def *def, bool new_mobility, bool new_motion) {
    (void)new_mobility;
    watch(world, it, def->watched);
    rooms_place(world, it);
    if (new_motion && is_jointed(it))
        rooms_review_partners(world, it);
}

static void describe(const shove_world *world, const object *it, shove_object_def *def) {
    def->watched = list_is_linked(occupant_of(world, it)->as_watched);
}

static bool stops(const shove_world *world, const object *it) { return occupant_of(world, it)->stopped; }

static void losing_body(shove_world *world, object *it) { occupant_of(world, it)->stopped = false; }

static void removed(shove_world *world, object *it) {
    watch(world, it, false);
    rooms_forget(world, it);
}

/* A new joint can only start the end that is stopped, and the loss of one can only stop an end that runs. */
static void rejoined(shove_world *world, object *a, object *b, joint_change how) {
    object *const ends[] = {a, b};
    if (how == JOINT_MADE && a && b && stops(world, a) != stops(world, b))
        rooms_review(world, ends[stops(world, b)]);
    for (int end = 0; how != JOINT_MADE && end < 2; end++)
        if (ends[end] && (how == JOINT_MOVED || !stops(world, ends[end])))
            rooms_review(world, ends[end]);
}

static void draw(const pen *self, uint32_t overlay) {
    if (overlay != SHOVE_DRAW_ROOMS)
        return;
    const shove_world *world = self->world;
    FOR_EACH_SLOT (room_records(world), slot) {
        const room *it = room_at(world, slot);
        bool stopped = rooms_of(world)->tracking && !it->running;
        /* Drawn a little small, so that rooms that share a wall each show their own colour. */
        dvec3 inset = dvec3_scale(dvec3_sub(it->def.max, it->def.min), 0.005);
        pen_box(self, POSE_IDENTITY, dvec3_add(it->def.min, inset), dvec3_sub(it->def.max, inset),
                stopped           ? INK_GREY
                : it->def.no_push ? INK_PINK
                                  : INK_GREEN);
    }
}

const system_def ROOMS_SYSTEM = {
    .stage = "rooms",
    .state_size = sizeof(room_state),
    .object_size = sizeof(occupant),
    .on = {.visit = visit,
           .release = rooms_release,
           .prepare = refresh,
           .before_step = refresh,
           .after_physics = follow,
           .changed = changed,
           .describe = describe,
           .placed = rooms_place,
           .stops = stops,
           .removed = removed,
           .rejoined = rejoined,
           .draw = draw,
           .losing_body = losing_body},
};
