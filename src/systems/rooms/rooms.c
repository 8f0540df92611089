#include "systems/rooms/rooms.h"

#include "systems/rooms/tree.h"
#include "world/joints/joints.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include <string.h>

static bool is_current(const shove_world *world) { return rooms_of(world)->tracking && !rooms_of(world)->tree_stale; }

static void set_stopped(shove_world *world, object *it, bool stopped) {
    occupant_of(world, it)->stopped = stopped;
    object_review_stop(world, it);
}

static void move_to_room(shove_world *world, object *it, uint32_t to) {
    if (occupant_of(world, it)->room)
        list_unlink(&world->objects, OCCUPANT_LINK(world, in_room),
                    &room_at(world, occupant_of(world, it)->room)->members, slot_of(it));
    occupant_of(world, it)->room = to;
    if (to)
        list_append(&world->objects, OCCUPANT_LINK(world, in_room), &room_at(world, to)->members, slot_of(it));
}

/* Each round of reviews has a new mark, so that it goes through a group only once. */
static void start_reviews(shove_world *world) {
    if (++rooms_of(world)->group_mark)
        return;
    FOR_EACH_SLOT (&world->objects, slot)
        occupant_of(world, object_at(world, slot))->group_mark = 0;
    rooms_of(world)->group_mark = 1;
}

static object *partner(const shove_world *world, const object *it, const joint *link) {
    uint32_t slot = link->ends[link->ends[0] == slot_of(it)];
    return slot && can_move(object_at(world, slot)) ? object_at(world, slot) : NULL;
}

static object *next_in_group(const shove_world *world, const object *it) {
    return occupant_of(world, it)->group_next ? object_at(world, occupant_of(world, it)->group_next) : NULL;
}

static void gather_group(shove_world *world, object *first) {
    object *last = first;
    occupant_of(world, first)->group_mark = rooms_of(world)->group_mark;
    occupant_of(world, first)->group_next = 0;
    for (object *it = first; it; it = next_in_group(world, it)) {
        for (const joint *link = joint_after(world, it, NULL); link; link = joint_after(world, it, link)) {
            object *other = partner(world, it, link);
            if (other && occupant_of(world, other)->group_mark != rooms_of(world)->group_mark) {
                occupant_of(world, other)->group_mark = rooms_of(world)->group_mark;
                occupant_of(world, other)->group_next = 0;
                occupant_of(world, last)->group_next = slot_of(other);
                last = other;
            }
        }
    }
}

static void review_group(shove_world *world, object *first) {
    if (!can_move(first) || occupant_of(world, first)->group_mark == rooms_of(world)->group_mark)
        return;
    bool runs = false;
    gather_group(world, first);
    for (const object *it = first; it && !runs; it = next_in_group(world, it))
        runs = !occupant_of(world, it)->room || room_at(world, occupant_of(world, it)->room)->running;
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
    uint32_t now = room_holding(world, state.pose.position, occupant_of(world, it)->room);
    if (now == occupant_of(world, it)->room)
        return false;
    move_to_room(world, it, now);
    return true;
}

void rooms_forget(shove_world *world, object *it) { move_to_room(world, it, 0); }

void rooms_place(shove_world *world, object *it) {
    if (!can_move(it)) {
        rooms_forget(world, it);
        set_stopped(world, it, false);
    } else if (is_current(world) && (locate(world, it) || !occupant_of(world, it)->room)) {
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
        if (occupant_of(world, it)->stopped ||
            (occupant_of(world, it)->room && !room_at(world, occupant_of(world, it)->room)->running))
            rooms_review(world, it);
    }
}

static void want(shove_world *world, uint32_t slot) {
    room_state *state = rooms_of(world);
    if (slot && room_at(world, slot)->mark != state->mark) {
        room_at(world, slot)->mark = state->mark;
        state->wanted.items[state->wanted.count++] = slot;
    }
}

static void want_watched_rooms(shove_world *world) {
    room_state *state = rooms_of(world);
    state->mark++;
    state->wanted.count = 0;
    for (uint32_t slot = rooms_of(world)->watched; slot;
         slot = occupant_of(world, object_at(world, slot))->as_watched.next) {
        const object *it = object_at(world, slot);
        want(world, room_holding(world, object_state(world, it).pose.position, occupant_of(world, it)->room));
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
             slot = occupant_of(world, object_at(world, slot))->in_room.next)
            if (occupant_of(world, object_at(world, slot))->stopped == stopped)
                review_group(world, object_at(world, slot));
}

/* Gives each room in the list its new state, and leaves in the list only those that changed. */
static void keep_changed(shove_world *world, index_array *rooms) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rooms->count; i++) {
        room *it = room_at(world, rooms->items[i]);
        bool runs = it->mark == rooms_of(world)->mark;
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
    room_state *state = rooms_of(world);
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
    room_state *state = rooms_of(world);
    state->tracking = tracking;
    state->running.count = 0;
    FOR_EACH_SLOT (room_records(world), slot)
        room_at(world, slot)->running = false;
    FOR_EACH_SLOT (&world->objects, slot)
        rooms_forget(world, object_at(world, slot));
    if (tracking) {
        want_watched_rooms(world);
        run_wanted_rooms(world);
    }
    FOR_EACH_SLOT (&world->objects, slot) {
        if (!tracking)
            set_stopped(world, object_at(world, slot), false);
        else if (can_move(object_at(world, slot)))
            locate(world, object_at(world, slot));
    }
    start_reviews(world);
    for (uint32_t slot = world->objects.first; tracking && slot; slot = object_at(world, slot)->entry.order.next)
        review_group(world, object_at(world, slot));
}

static bool has_tracking(const shove_world *world) { return room_records(world)->living && rooms_of(world)->watched; }

bool rooms_refresh(shove_world *world) {
    room_state *state = rooms_of(world);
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
    return !slot || !has_tracking(world) || room_at(world, slot)->mark == rooms_of(world)->mark;
}

bool rooms_foresee_running(shove_world *world, const room *it, bool *running) {
    if (!look_ahead(world))
        return false;
    *running = would_run(world, it->entry.slot);
    return true;
}

static bool would_change(const shove_world *world) {
    const room_state *state = rooms_of(world);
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
        *stopped = occupant_of(world, it)->stopped;
    } else if (*stopped) {
        start_reviews(world);
        for (gather_group(world, it); it && *stopped; it = next_in_group(world, it))
            *stopped = !would_run(
                world, room_holding(world, object_state(world, it).pose.position, occupant_of(world, it)->room));
    }
    return true;
}
