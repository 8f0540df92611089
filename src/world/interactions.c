#include "world/interactions.h"

#include "base/hash.h"
#include <string.h>

static bool make_room(shove_world *world, uint32_t place) {
    return place < world->class_capacity || memory_grow(world->allocator, (void *)&world->class_names,
                                                        &world->class_capacity, place + 1, sizeof *world->class_names);
}

bool class_skip(shove_world *world) {
    if (!make_room(world, world->class_count))
        return false;
    world->class_names[world->class_count++] = NULL;
    return true;
}

bool class_register(shove_world *world, const char *name, uint32_t *index) {
    *index = class_find(world, name);
    if (*index != UINT32_MAX)
        return true;
    uint32_t place = world->classes_in_use;
    while (place < world->class_count && world->class_names[place])
        place++;
    const char *stored = make_room(world, place) ? text_keep(&world->texts, name) : NULL;
    if (!stored)
        return false;
    world->class_count += place == world->class_count;
    world->class_names[place] = stored;
    *index = text_header_of(stored)->class_index = world->classes_in_use = place + 1;
    return true;
}

void classes_collect(shove_world *world) {
    for (uint32_t place = world->class_count; place--;) {
        const char *name = world->class_names[place];
        if (name && text_header_of(name)->references == 1) {
            text_drop(&world->texts, name);
            world->class_names[place] = NULL;
        }
        if (!world->class_names[place])
            world->classes_in_use = place;
    }
}

void classes_release(shove_world *world) {
    memory_release(world->allocator, (void *)world->class_names);
    keymap_release(world->allocator, &world->responses);
}

uint32_t class_find(const shove_world *world, const char *name) {
    if (!name || !*name)
        return 0;
    const char *stored = text_find(&world->texts, name);
    return stored && text_header_of(stored)->class_index ? text_header_of(stored)->class_index : UINT32_MAX;
}

static keymap_key pair_key(uint32_t a, uint32_t b) { return unordered_key((uint64_t)a + 1, (uint64_t)b + 1); }

static shove_pair_response mirrored(shove_pair_response response) {
    if (response == SHOVE_PAIR_A_MOVES_B)
        return SHOVE_PAIR_B_MOVES_A;
    return response == SHOVE_PAIR_B_MOVES_A ? SHOVE_PAIR_A_MOVES_B : response;
}

/* The table holds each pair as seen from its lower class. */
static shove_pair_response stored_response(const shove_world *world, uint32_t a, uint32_t b) {
    const uint64_t *stored = keymap_find(&world->responses, pair_key(a, b));
    shove_pair_response response = stored ? (shove_pair_response)*stored : SHOVE_PAIR_COLLIDE;
    return a <= b ? response : mirrored(response);
}

shove_pair_response class_response(void *context, uint32_t class_a, uint32_t class_b) {
    return stored_response(context, class_a, class_b);
}

shove_pair_response shove_interaction(const shove_world *world, const char *class_a, const char *class_b) {
    return stored_response(world, class_find(world, class_a), class_find(world, class_b));
}

static uint64_t class_hash(const shove_world *world, uint64_t index) {
    return index ? text_header_of(world->class_names[index - 1])->hash : 0;
}

uint64_t interactions_hash(const shove_world *world) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < world->responses.capacity; i++) {
        keymap_slot slot = world->responses.slots[i];
        if (!slot.key.a)
            continue;
        uint64_t a = class_hash(world, slot.key.a - 1), b = class_hash(world, slot.key.b - 1);
        shove_pair_response response = (shove_pair_response)slot.value;
        sum += hash_word(hash_word(hash_word(0, a), b), response) +
               hash_word(hash_word(hash_word(0, b), a), mirrored(response));
    }
    return sum;
}

static shove_status refilter_class(shove_world *world, uint32_t class_index) {
    shove_status status = SHOVE_OK;
    for (uint32_t slot = world->objects.first; slot && !status; slot = object_at(world, slot)->entry.order.next) {
        const object *it = object_at(world, slot);
        if (has_body(it) && (it->class_index == class_index || it->part_classes))
            status = world->backend->refilter(world->physics, it->body);
    }
    return status;
}

/* The table has only the pairs that do not collide, and holds their names. False when out of memory. */
static bool store_response(shove_world *world, uint32_t a, uint32_t b, shove_pair_response response) {
    bool was_listed = stored_response(world, a, b) != SHOVE_PAIR_COLLIDE, is_listed = response != SHOVE_PAIR_COLLIDE;
    uint64_t *stored = keymap_add(world->allocator, &world->responses, pair_key(a, b));
    if (!stored)
        return false;
    *stored = a <= b ? response : mirrored(response);
    if (!is_listed)
        keymap_remove(&world->responses, pair_key(a, b));
    const uint32_t indices[] = {a, b};
    for (int i = 0; i < 2; i++)
        if (indices[i]) /* the list of classes holds the name too, so this never frees it */
            text_header_of(world->class_names[indices[i] - 1])->references += (uint32_t)is_listed - was_listed;
    return true;
}

static shove_status interact(shove_world *world, const char *class_a, const char *class_b, shove_response response) {
    static const shove_pair_response RESPONSES[] = {SHOVE_PAIR_COLLIDE, SHOVE_PAIR_NOTIFY, SHOVE_PAIR_IGNORE,
                                                    SHOVE_PAIR_A_MOVES_B};
    if ((unsigned)response > SHOVE_ONE_WAY)
        return world_fail(world, SHOVE_INVALID, "\"response\" must be collide, notify, ignore or one_way");
    if ((class_a && strlen(class_a) > SHOVE_MAX_TEXT) || (class_b && strlen(class_b) > SHOVE_MAX_TEXT))
        return world_fail(world, SHOVE_INVALID, "a class's name must have at most %d bytes", SHOVE_MAX_TEXT);
    uint32_t a = 0, b = 0;
    bool is_new = class_find(world, class_a) == UINT32_MAX || class_find(world, class_b) == UINT32_MAX;
    if (!class_register(world, class_a, &a) || !class_register(world, class_b, &b))
        return fail_for_memory(world);
    if (a == b && response == SHOVE_ONE_WAY)
        return world_fail(world, SHOVE_INVALID, "\"one_way\" needs two different classes");
    shove_pair_response before = stored_response(world, a, b);
    if (before == RESPONSES[response])
        return SHOVE_OK;
    if (!store_response(world, a, b, RESPONSES[response]))
        return fail_for_memory(world);
    uint32_t higher = a > b ? a : b; /* each pair has a body of either class, and a new class has no bodies */
    shove_status status = is_new ? SHOVE_OK : refilter_class(world, higher);
    if (status != SHOVE_OK) {
        store_response(world, a, b, before); /* the table still has the room */
        refilter_class(world, higher);
    }
    return fail_if_backend_did(world, status, "change an interaction");
}

shove_status shove_interact(shove_world *world, const char *class_a, const char *class_b, shove_response response) {
    return world_finish(world, interact(world, class_a, class_b, response));
}
