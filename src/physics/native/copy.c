/* A copy is the back end's struct, followed by the used part of each array that lasts from step to step. */
#include "physics/native/copy.h"

#include <string.h>

#include "base/memory.h"
#include "base/platform/platform.h"
#include "physics/native/narrow/contacts.h"

enum { MOST_ARRAYS = 48 + HOME_COUNT * (TREE_LEVELS + 1) };

typedef ARRAY(unsigned char) any_array;

typedef struct array_place {
    size_t offset, item_size;
    size_t used; /* items; 0 for scratch whose capacity must be there */
} array_place;

typedef struct array_list {
    array_place places[MOST_ARRAYS];
    size_t count;
} array_list;

#define LIST(array, length) \
    (list.places[list.count++] = \
         (array_place){(size_t)((const char *)&self->array - (const char *)self), sizeof *self->array.items, length})
#define LIST_WHOLE(array) LIST(array, self->array.count)

static array_list lasting_arrays(const native *self) {
    array_list list = {.count = 0};
    size_t bodies = self->bodies.count, proxies = self->broad.proxies.count, joints = self->joints.count;
    LIST_WHOLE(bodies), LIST(poses, bodies), LIST(masses, bodies), LIST(efforts, bodies), LIST(memories, bodies);
    LIST(nodes, bodies), LIST(slots, 0), LIST_WHOLE(free_bodies), LIST_WHOLE(awake), LIST_WHOLE(driven);
    LIST_WHOLE(disturbed), LIST_WHOLE(forced), LIST(geometries, proxies), LIST(parts, proxies);
    LIST_WHOLE(pairs), LIST_WHOLE(parked), LIST(parked_edges, 2 * (size_t)self->parked.count), LIST_WHOLE(free_parked);
    LIST_WHOLE(manifolds), LIST_WHOLE(free_manifolds[0]), LIST_WHOLE(free_manifolds[1]);
    LIST_WHOLE(joints), LIST(joint_cores, joints), LIST(joint_summaries, joints), LIST(joint_edges, 2 * joints);
    LIST_WHOLE(free_joints), LIST_WHOLE(active_joints);
    LIST_WHOLE(tree_nodes), LIST_WHOLE(members), LIST(member_edges, self->members.count), LIST_WHOLE(unsettled);
    LIST_WHOLE(assemblies), LIST_WHOLE(free_assemblies), LIST_WHOLE(perturbed);
    LIST_WHOLE(broad.proxies), LIST_WHOLE(broad.places), LIST_WHOLE(broad.free_ids), LIST_WHOLE(broad.retired_ids);
    LIST(broad.paired_groups, 0), LIST(broad.moved_masks, 0), LIST(broad.sorting, 0);
    for (int home = 0; home < HOME_COUNT; home++) {
        LIST(broad.trees[home].ids, (size_t)self->broad.trees[home].levels[0].count * TREE_FAN);
        for (int level = 0; level < TREE_LEVELS; level++)
            LIST_WHOLE(broad.trees[home].levels[level]);
    }
    return list;
}

static any_array array_at(const native *self, array_place place) {
    any_array array;
    memcpy(&array, (const char *)self + place.offset, sizeof array);
    return array;
}

static void set_array(native *self, array_place place, any_array array) {
    memcpy((char *)self + place.offset, &array, sizeof array);
}

/* An array beside a placeholder may have no capacity yet. */
static size_t used_bytes(const native *self, array_place place) {
    return array_at(self, place).items ? place.used * place.item_size : 0;
}

size_t native_save(void *backend, void *buffer, size_t capacity) {
    native *self = backend;
    array_list list = lasting_arrays(self);
    size_t lines = lines_for(sizeof *self);
    for (size_t i = 0; i < list.count; i++)
        lines += lines_for(used_bytes(self, list.places[i]));
    if (lines * CACHE_LINE > capacity)
        return lines * CACHE_LINE;
    contacts_forget_index(self);
    memcpy(buffer, self, sizeof *self);
    memory_line *next = (memory_line *)buffer + lines_for(sizeof *self);
    for (size_t i = 0; i < list.count; i++) {
        size_t size = used_bytes(self, list.places[i]);
        if (size)
            memcpy(next, array_at(self, list.places[i]).items, size);
        next += lines_for(size);
    }
    return lines * CACHE_LINE;
}

/* Much code relies on capacity that was reserved earlier, so each array gets at least the capacity that it had. */
static bool match_capacities(native *self, const native *saved, const array_list *list) {
    for (const array_place *place = list->places; place < list->places + list->count; place++) {
        any_array ours = array_at(self, *place);
        uint32_t capacity = array_at(saved, *place).capacity;
        if (ours.capacity < capacity &&
            !memory_grow(self->allocator, &ours.items, &ours.capacity, memory_wanted_for(capacity), place->item_size))
            return false;
        set_array(self, *place, ours);
    }
    return true;
}

static void restore_numbers(native *self, const native *saved) {
    self->def.sleep = saved->def.sleep;
    self->seconds = saved->seconds;
    self->gravity = saved->gravity;
    self->step = saved->step;
    self->out_of_memory = saved->out_of_memory;
    self->pairs_out_of_order = saved->pairs_out_of_order;
    self->ordered_for_sort = saved->ordered_for_sort;
    self->accounts = saved->accounts;
    self->fragile_assemblies = saved->fragile_assemblies;
    broad_phase *broad = &self->broad;
    broad->moves_since_sort = saved->broad.moves_since_sort;
    broad->active_sorts = saved->broad.active_sorts;
    broad->surface = saved->broad.surface;
    broad->least_surface = saved->broad.least_surface;
    broad->stale = saved->broad.stale;
    broad->some_resting = saved->broad.some_resting;
    for (int home = 0; home < HOME_COUNT; home++) {
        broad->trees[home].holes = saved->broad.trees[home].holes;
        broad->trees[home].sorted = saved->broad.trees[home].sorted;
    }
}

void native_forget_step(native *self) {
    self->contact_edges.count = self->contact_pairs.count = self->indexed_pairs = 0;
    self->welding.graph.prepared = 0;
    self->newcomers = self->escaping = true;
    self->events.count = self->moved.count = self->island_efforts.count = self->work.count = 0;
    for (uint32_t i = 0; i <= jobs_threads(self->pool); i++)
        self->workspaces[i].scheduled = (group){.body_count = 0};
}

shove_status native_restore(void *backend, const void *buffer) {
    native *self = backend, saved;
    memcpy(&saved, buffer, sizeof saved);
    array_list list = lasting_arrays(&saved);
    if (saved.idle_manifolds < self->idle_manifolds)
        return SHOVE_UNSUPPORTED;
    if (!match_capacities(self, &saved, &list))
        return SHOVE_OUT_OF_MEMORY;
    const memory_line *next = (const memory_line *)buffer + lines_for(sizeof saved);
    for (size_t i = 0; i < list.count; i++) {
        any_array ours = array_at(self, list.places[i]);
        size_t size = used_bytes(&saved, list.places[i]);
        if (size)
            memcpy(ours.items, next, size);
        next += lines_for(size);
        ours.count = array_at(&saved, list.places[i]).count;
        set_array(self, list.places[i], ours);
    }
    restore_numbers(self, &saved);
    native_forget_step(self);
    return SHOVE_OK;
}

void lasting_arrays_shed(native *self) {
    array_list list = lasting_arrays(self);
    for (size_t i = 0; !self->allocator->allocate && i < list.count; i++)
        if (array_at(self, list.places[i]).items)
            platform_trim(array_at(self, list.places[i]).items, used_bytes(self, list.places[i]));
}

void lasting_arrays_forget(native *self) {
    array_list list = lasting_arrays(self);
    for (size_t i = 0; i < list.count; i++)
        set_array(self, list.places[i], (any_array){NULL, 0, 0});
}

void lasting_arrays_release(native *self) {
    array_list list = lasting_arrays(self);
    for (size_t i = 0; i < list.count; i++)
        memory_release(self->allocator, array_at(self, list.places[i]).items);
    lasting_arrays_forget(self);
}
