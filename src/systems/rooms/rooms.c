#include "systems/rooms/rooms.h"

#include "systems/owners/throttle.h"
#include "systems/rooms/tree.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"

#include <string.h>

enum { MAX_NEIGHBOURS = 1 << 16 };

static bool is_current(const shove_world *world) { return world->room_state.tracking && !world->room_state.tree_stale; }

static void set_stopped(shove_world *world, object *it, bool stopped) {
    it->room_stopped = stopped;
    throttle_apply(world, it);
}

static void move_to_room(shove_world *world, object *it, uint32_t to) {
    if (it->room)
        list_unlink(&world->objects, offsetof(object, in_room), &room_at(world, it->room)->members, slot_of(world, it));
    it->room = to;
    if (to)
        list_append(&world->objects, offsetof(object, in_room), &room_at(world, to)->members, slot_of(world, it));
}

/* Each round of reviews has a new mark, so that it goes through a group only once. */
static void start_reviews(shove_world *world) {
    if (++world->group_mark)
        return;
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next)
        object_at(world, slot)->group_mark = 0;
    world->group_mark = 1;
}

static object *partner(const shove_world *world, const object *it, const joint *link) {
    uint32_t slot = link->ends[link->ends[0] == slot_of(world, it)];
    return slot && can_move(object_at(world, slot)) ? object_at(world, slot) : NULL;
}

static object *next_in_group(const shove_world *world, const object *it) {
    return it->group_next ? object_at(world, it->group_next) : NULL;
}

static void gather_group(shove_world *world, object *first) {
    object *last = first;
    first->group_mark = world->group_mark;
    first->group_next = 0;
    for (object *it = first; it; it = next_in_group(world, it)) {
        for (const joint *link = joint_after(world, it, NULL); link; link = joint_after(world, it, link)) {
            object *other = partner(world, it, link);
            if (other && other->group_mark != world->group_mark) {
                other->group_mark = world->group_mark;
                other->group_next = 0;
                last->group_next = slot_of(world, other);
                last = other;
            }
        }
    }
}

static void review_group(shove_world *world, object *first) {
    if (!can_move(first) || first->group_mark == world->group_mark)
        return;
    bool runs = false;
    gather_group(world, first);
    for (const object *it = first; it && !runs; it = next_in_group(world, it))
        runs = !it->room || room_at(world, it->room)->running;
    for (object *it = first; it; it = next_in_group(world, it))
        set_stopped(world, it, !runs);
}

void rooms_review(shove_world *world, object *it) {
    if (!is_current(world))
        return;
    start_reviews(world);
    review_group(world, it);
}

void rooms_review_partners(shove_world *world, const object *it) {
    if (!is_current(world))
        return;
    start_reviews(world);
    for (const joint *link = joint_after(world, it, NULL); link; link = joint_after(world, it, link))
        if (partner(world, it, link))
            review_group(world, partner(world, it, link));
}

/* Whether it changed rooms. */
static bool locate(shove_world *world, object *it) {
    shove_body_state state;
    world->backend->get_state(world->physics, it->body, &state);
    uint32_t now = room_holding(world, state.pose.position, it->room);
    if (now == it->room)
        return false;
    move_to_room(world, it, now);
    return true;
}

void rooms_forget(shove_world *world, object *it) { move_to_room(world, it, 0); }

void rooms_place(shove_world *world, object *it) {
    if (!can_move(it)) {
        rooms_forget(world, it);
        set_stopped(world, it, false);
    } else if (is_current(world) && (locate(world, it) || !it->room)) {
        rooms_review(world, it);
    }
}

void rooms_follow(shove_world *world, const uint64_t *moved, size_t count) {
    if (!is_current(world))
        return;
    for (size_t i = 0; i < count; i++) {
        object *it = registry_find(&world->objects, moved[i]);
        if (!it || !can_move(it) || !locate(world, it))
            continue;
        if (it->room_stopped || (it->room && !room_at(world, it->room)->running))
            rooms_review(world, it);
    }
}

static void want(shove_world *world, uint32_t slot) {
    room_state *state = &world->room_state;
    if (slot && room_at(world, slot)->mark != state->mark) {
        room_at(world, slot)->mark = state->mark;
        state->wanted.items[state->wanted.count++] = slot;
    }
}

static void want_watched_rooms(shove_world *world) {
    room_state *state = &world->room_state;
    state->mark++;
    state->wanted.count = 0;
    for (uint32_t slot = world->watched; slot; slot = object_at(world, slot)->as_watched.next) {
        const object *it = object_at(world, slot);
        want(world, room_holding(world, object_state(world, it).pose.position, it->room));
    }
    for (uint32_t i = 0, held = state->wanted.count; i < held; i++) {
        const shove_room_def *def = &room_at(world, state->wanted.items[i])->def;
        for (size_t n = 0; n < def->neighbour_count; n++)
            want(world, text_header_of(def->neighbours[n])->named[SHOVE_KIND_ROOM - 1]);
    }
}

static void review_members(shove_world *world, const index_array *rooms, bool stopped) {
    for (uint32_t i = 0; i < rooms->count; i++)
        for (uint32_t slot = room_at(world, rooms->items[i])->members; slot;
             slot = object_at(world, slot)->in_room.next)
            if (object_at(world, slot)->room_stopped == stopped)
                review_group(world, object_at(world, slot));
}

/* Gives each room in the list its new state, and leaves in the list only those that changed. */
static void keep_changed(shove_world *world, index_array *rooms) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rooms->count; i++) {
        room *it = room_at(world, rooms->items[i]);
        bool runs = it->mark == world->room_state.mark;
        if (it->running != runs) {
            uint32_t slot = rooms->items[i];
            rooms->items[i] = rooms->items[kept];
            rooms->items[kept++] = slot;
        }
        it->running = runs;
    }
    rooms->count = kept;
}

static void run_wanted_rooms(shove_world *world) {
    room_state *state = &world->room_state;
    index_array stopping = state->running, starting = state->wanted;
    keep_changed(world, &stopping);
    keep_changed(world, &starting);
    start_reviews(world);
    review_members(world, &stopping, false);
    review_members(world, &starting, true);
    state->running = state->wanted;
    state->wanted = stopping;
}

/* Starts over: with no tracking everything runs, and with it every object finds its room. */
static void retrack(shove_world *world, bool tracking) {
    room_state *state = &world->room_state;
    state->tracking = tracking;
    state->running.count = 0;
    for (uint32_t slot = world->rooms.first; slot; slot = room_at(world, slot)->entry.order.next)
        room_at(world, slot)->running = false;
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next)
        rooms_forget(world, object_at(world, slot));
    if (tracking) {
        want_watched_rooms(world);
        run_wanted_rooms(world);
    }
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next) {
        if (!tracking)
            set_stopped(world, object_at(world, slot), false);
        else if (can_move(object_at(world, slot)))
            locate(world, object_at(world, slot));
    }
    start_reviews(world);
    for (uint32_t slot = world->objects.first; tracking && slot; slot = object_at(world, slot)->entry.order.next)
        review_group(world, object_at(world, slot));
}

static bool has_tracking(const shove_world *world) { return world->rooms.living && world->watched; }

bool rooms_refresh(shove_world *world) {
    room_state *state = &world->room_state;
    bool tracking = has_tracking(world), rooms_changed = state->tree_stale;
    if (!room_tree_refresh(world))
        return false;
    if (tracking != state->tracking || (tracking && rooms_changed)) {
        retrack(world, tracking);
    } else if (tracking) {
        want_watched_rooms(world);
        run_wanted_rooms(world);
    }
    return true;
}

/* Marks the rooms that a refresh would now run. */
static bool look_ahead(shove_world *world) {
    if (!room_tree_build(world))
        return false;
    if (has_tracking(world))
        want_watched_rooms(world);
    return true;
}

static bool would_run(const shove_world *world, uint32_t slot) {
    return !slot || !has_tracking(world) || room_at(world, slot)->mark == world->room_state.mark;
}

bool rooms_foresee_running(shove_world *world, const room *it, bool *running) {
    if (!look_ahead(world))
        return false;
    *running = would_run(world, registry_slot(&world->rooms, it));
    return true;
}

static bool would_change(const shove_world *world) {
    const room_state *state = &world->room_state;
    bool changes = !is_current(world) || state->wanted.count != state->running.count;
    for (uint32_t i = 0; i < state->running.count && !changes; i++)
        changes = !would_run(world, state->running.items[i]);
    return changes;
}

bool rooms_foresee_stopped(shove_world *world, object *it, bool *stopped) {
    if (!look_ahead(world))
        return false;
    *stopped = can_move(it) && has_tracking(world);
    if (*stopped && !would_change(world)) {
        *stopped = it->room_stopped;
    } else if (*stopped) {
        start_reviews(world);
        for (gather_group(world, it); it && *stopped; it = next_in_group(world, it))
            *stopped = !would_run(world, room_holding(world, object_state(world, it).pose.position, it->room));
    }
    return true;
}

static void note_change(shove_world *world) {
    world->room_state.tree_stale = true;
    world->room_state.tree_ahead = false;
}

static void drop_texts(shove_world *world, shove_room_def *def) {
    for (size_t i = 0; def->neighbours && i < def->neighbour_count; i++)
        text_drop(&world->texts, def->neighbours[i]);
    memory_release(world->allocator, (void *)def->neighbours);
    text_drop(&world->texts, def->owner);
}

/* Swaps the caller's texts for our own. Whether or not it succeeds, `drop_texts` undoes it. */
static bool keep_texts(shove_world *world, shove_room_def *def) {
    const char *const *given = def->neighbours;
    const char **names = memory_allocate(world->allocator, def->neighbour_count, sizeof *names);
    bool owned = def->owner != NULL;
    def->neighbours = names;
    def->owner = owned ? text_keep(&world->texts, def->owner) : NULL;
    bool complete = names && (def->owner || !owned);
    for (size_t i = 0; complete && i < def->neighbour_count; i++) {
        names[i] = text_keep(&world->texts, given[i]);
        complete = names[i] != NULL;
    }
    return complete;
}

static shove_status add_room(shove_world *world, const shove_room_def *given, shove_id *id) {
    shove_room_def def;
    if (!def_import(SHOVE_KIND_ROOM, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (!(def.min.x < def.max.x && def.min.y < def.max.y && def.min.z < def.max.z))
        return world_fail(world, SHOVE_INVALID, "\"max\" must be above \"min\" along every axis");
    if (def.neighbour_count > MAX_NEIGHBOURS || (def.neighbour_count && !def.neighbours))
        return world_fail(world, SHOVE_INVALID, "\"neighbours\" must be a list of at most %d names", MAX_NEIGHBOURS);
    for (size_t i = 0; i < def.neighbour_count; i++)
        if (!def.neighbours[i] || strlen(def.neighbours[i]) > SHOVE_MAX_TEXT)
            return world_fail(world, SHOVE_INVALID, "\"neighbours\"[%zu] must be a room's name", i);
    uint32_t slot = record_add(world, &world->rooms, def.name);
    if (!slot)
        return world->status;
    if (!keep_texts(world, &def)) {
        drop_texts(world, &def);
        record_cancel(world, &world->rooms, slot);
        return fail_for_memory(world);
    }
    def.name = room_at(world, slot)->entry.name;
    room_at(world, slot)->def = def;
    note_change(world);
    *id = registry_id(&world->rooms, slot);
    return SHOVE_OK;
}

shove_id shove_add_room(shove_world *world, const shove_room_def *def) {
    shove_id id = SHOVE_NO_ID;
    world_finish(world, add_room(world, def, &id));
    return id;
}

void room_remove(shove_world *world, room *it) {
    while (it->members)
        rooms_forget(world, object_at(world, it->members));
    drop_texts(world, &it->def);
    record_remove(world, &world->rooms, registry_slot(&world->rooms, it));
    note_change(world);
}

void rooms_release(shove_world *world) {
    while (world->rooms.first)
        room_remove(world, room_at(world, world->rooms.first));
    ARRAY_RELEASE(world->allocator, world->room_state.tree);
    ARRAY_RELEASE(world->allocator, world->room_state.by_age);
    ARRAY_RELEASE(world->allocator, world->room_state.running);
    ARRAY_RELEASE(world->allocator, world->room_state.wanted);
}
