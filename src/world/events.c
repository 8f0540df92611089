#include "world/events.h"

#include "world/fields/tables.h"
#include "world/joints/joints.h"

/* An overlap's value: whether the pair's later id is `a`, and above that how many pairs of parts overlap. */
enum { OVERLAP_REVERSED = 1, OVERLAP_PART = 2 };

/* There is room: `events_collect` made it. */
static shove_event *add_event(shove_world *world, shove_event_kind kind, shove_id a, shove_id b) {
    shove_event *event = &world->events.list.items[world->events.list.count++];
    *event = (shove_event){.kind = kind, .step = world->steps, .a = a, .b = b};
    return event;
}

static void add_part_event(shove_world *world, shove_event_kind kind, const shove_body_event *source) {
    shove_event *event = add_event(world, kind, source->a, source->b);
    event->part_a = source->part_a;
    event->part_b = source->part_b;
    if (kind == SHOVE_TOUCH) {
        event->point = source->point;
        event->normal = source->normal;
        event->impulse = source->impulse;
    }
}

static shove_body_event in_order(shove_body_event event, shove_id a) {
    if (event.a == a)
        return event;
    return (shove_body_event){
        event.kind,   event.b, event.a, event.part_b, event.part_a, event.point, dvec3_scale(event.normal, -1),
        event.impulse};
}

/* Only compounds can touch twice in a step, so other pairs skip the search. */
static bool add_touch(shove_world *world, const shove_body_event *source) {
    event_state *events = &world->events;
    if (!object_at(world, id_slot(source->a))->compound && !object_at(world, id_slot(source->b))->compound) {
        add_part_event(world, SHOVE_TOUCH, source);
        return true;
    }
    uint64_t *place = keymap_add(world->allocator, &events->touches, unordered_key(source->a, source->b));
    if (!place)
        return false;
    if (!*place) {
        add_part_event(world, SHOVE_TOUCH, source);
        *place = events->list.count;
        return true;
    }
    shove_event *merged = &events->list.items[*place - 1];
    if (source->impulse > merged->impulse) {
        shove_body_event harder = in_order(*source, merged->a);
        merged->part_a = harder.part_a;
        merged->part_b = harder.part_b;
        merged->point = harder.point;
        merged->normal = harder.normal;
    }
    merged->impulse += source->impulse;
    return true;
}

static bool add_enter(shove_world *world, const shove_body_event *source) {
    keymap *overlaps = &world->events.overlaps;
    uint32_t known = overlaps->count;
    uint64_t *overlap = keymap_add(world->allocator, overlaps, unordered_key(source->a, source->b));
    if (!overlap)
        return false;
    if (overlaps->count > known) {
        *overlap = source->a > source->b ? OVERLAP_REVERSED : 0;
        add_part_event(world, SHOVE_ENTER, source);
    }
    *overlap += OVERLAP_PART;
    return true;
}

static void add_leave(shove_world *world, const shove_body_event *source) {
    keymap_key pair = unordered_key(source->a, source->b);
    uint64_t *overlap = keymap_find(&world->events.overlaps, pair);
    if (!overlap || *overlap < OVERLAP_PART || (*overlap -= OVERLAP_PART) >= OVERLAP_PART)
        return;
    shove_body_event ordered = in_order(*source, *overlap & OVERLAP_REVERSED ? pair.b : pair.a);
    add_part_event(world, SHOVE_LEAVE, &ordered);
    keymap_remove(&world->events.overlaps, pair);
}

static bool add_break(shove_world *world, shove_id id) {
    joint *broken = registry_find(&world->joints, id);
    if (!broken)
        return true;
    shove_event *event = add_event(world, SHOVE_BREAK, registry_id(&world->objects, broken->ends[0]),
                                   registry_id(&world->objects, broken->ends[1]));
    const char *name = broken->entry.name;
    bool kept = !name || ARRAY_PUSH(world->allocator, world->events.names, name);
    event->joint = id;
    event->joint_name = name && kept ? text_keep(&world->texts, name) : NULL;
    joint_remove(world, broken);
    return kept;
}

/* The map's order follows from its ids alone, so it repeats. */
static void finish_recount(shove_world *world) {
    event_state *events = &world->events;
    uint32_t first = events->list.count;
    for (uint32_t i = 0; i < events->overlaps.capacity; i++) {
        keymap_slot slot = events->overlaps.slots[i];
        bool reversed = slot.value & OVERLAP_REVERSED;
        if (slot.key.a && slot.value < OVERLAP_PART)
            add_event(world, SHOVE_LEAVE, reversed ? slot.key.b : slot.key.a, reversed ? slot.key.a : slot.key.b);
    }
    for (uint32_t i = first; i < events->list.count; i++)
        keymap_remove(&events->overlaps, unordered_key(events->list.items[i].a, events->list.items[i].b));
    events->recount = false;
}

static void note_winding(const shove_world *world, const shove_body_event *source) {
    joint *wound = source->kind == SHOVE_BODY_WIND ? registry_find(&world->joints, source->a) : NULL;
    if (wound)
        wound->winding = fmax(fmin(source->winding, MOST_WINDING), -MOST_WINDING);
}

void events_abandon(shove_world *world, const shove_backend_report *report) {
    for (size_t i = 0; i < report->event_count; i++) {
        const shove_body_event *source = &report->events[i];
        note_winding(world, source);
        joint *broken = source->kind == SHOVE_BODY_BREAK ? registry_find(&world->joints, source->a) : NULL;
        if (broken)
            joint_remove(world, broken);
    }
}

/* Leaves come after all the enters, so that a pair that swaps parts within a step stays inside. */
bool events_collect(shove_world *world, const shove_backend_report *report) {
    event_state *events = &world->events;
    uint32_t first = events->list.count;
    size_t most = first + report->event_count + (events->recount ? events->overlaps.count : 0);
    if (!ARRAY_RESERVE(world->allocator, events->list, most)) {
        events_abandon(world, report);
        return false;
    }
    bool complete = true;
    size_t later = 0;
    for (size_t i = 0; i < report->event_count; i++) {
        const shove_body_event *source = &report->events[i];
        if (source->kind == SHOVE_BODY_TOUCH)
            complete &= add_touch(world, source);
        else if (source->kind == SHOVE_BODY_ENTER)
            complete &= add_enter(world, source);
        else
            later++;
    }
    for (uint32_t i = first; events->touches.count; i++)
        keymap_remove(&events->touches, unordered_key(events->list.items[i].a, events->list.items[i].b));
    for (size_t i = 0; later && i < report->event_count; i++) {
        if (report->events[i].kind == SHOVE_BODY_LEAVE)
            add_leave(world, &report->events[i]);
        else if (report->events[i].kind == SHOVE_BODY_BREAK)
            complete &= add_break(world, report->events[i].a);
        else
            note_winding(world, &report->events[i]);
    }
    if (events->recount)
        finish_recount(world);
    return complete;
}

void events_expect_recount(shove_world *world) {
    keymap *overlaps = &world->events.overlaps;
    for (uint32_t i = 0; i < overlaps->capacity; i++)
        overlaps->slots[i].value &= OVERLAP_REVERSED;
    world->events.recount = true;
}

void events_clear(shove_world *world) {
    event_state *events = &world->events;
    while (events->names.count)
        text_drop(&world->texts, events->names.items[--events->names.count]);
    events->list.count = 0;
}

void events_release(shove_world *world) {
    ARRAY_RELEASE(world->allocator, world->events.list);
    ARRAY_RELEASE(world->allocator, world->events.names);
    keymap_release(world->allocator, &world->events.touches);
    keymap_release(world->allocator, &world->events.overlaps);
}

size_t shove_event_count(const shove_world *world) { return world->events.list.count; }

const shove_event *shove_event_at(const shove_world *world, size_t index) {
    return index < world->events.list.count ? &world->events.list.items[index] : NULL;
}
