#include "systems/gun/group.h"

#include "geometry/build.h"
#include "world/ids.h"
#include "world/joints/joints.h"

double object_radius(const object *it) {
    if (!it->collider)
        return 0;
    aabb bounds = shape_bounds(it->collider);
    return dvec3_length(dvec3_from(aabb_center(bounds))) + dvec3_length(dvec3_from(aabb_half(bounds)));
}

uint32_t group_place_of(const object_group *group, shove_id id) {
    const uint64_t *place = id ? keymap_find(&group->index, (keymap_key){id, 0}) : NULL;
    return place ? (uint32_t)*place : UINT32_MAX;
}

bool group_add(shove_world *world, object_group *group, shove_id id) {
    if (group_has(group, id))
        return true;
    uint64_t *place = ARRAY_RESERVE(world->allocator, group->ids, (size_t)group->ids.count + 1)
                          ? keymap_add(world->allocator, &group->index, (keymap_key){id, 0})
                          : NULL;
    if (!place) {
        fail_for_memory(world);
        return false;
    }
    world->visits += 1;
    *place = group->ids.count;
    group->ids.items[group->ids.count++] = id;
    return true;
}

void group_clear(object_group *group) {
    for (uint32_t i = 0; i < group->ids.count; i++)
        keymap_remove(&group->index, (keymap_key){group->ids.items[i], 0});
    group->ids.count = 0;
    group->tie = SHOVE_NO_ID;
}

void group_release(shove_world *world, object_group *group) {
    ARRAY_RELEASE(world->allocator, group->ids);
    keymap_release(world->allocator, &group->index);
}

bool is_loose(const object *it) {
    return !is_person(it) && it->mobility != SHOVE_ANCHORED && it->mobility != SHOVE_ON_PATH;
}

static bool comes_along(const object *it, uint32_t how) {
    if (!is_loose(it))
        return false;
    return !(how & GATHER_FREE) || (has_body(it) && is_simulated(it));
}

static bool is_weld(const joint *it) {
    return *(const shove_joint_type *)settings_peek(SHOVE_KIND_JOINT, &it->settings, offsetof(shove_joint_def, type)) ==
           SHOVE_WELD;
}

static bool add_partners(shove_world *world, object_group *group, const object *from, uint32_t how) {
    for (const joint *it = joint_after(world, from, NULL); it; it = joint_after(world, from, it)) {
        uint32_t slot = it->ends[it->ends[0] == slot_of(from)];
        shove_id partner = registry_id(&world->objects, slot);
        if ((how & GATHER_WELDS) && !is_weld(it))
            continue;
        if (slot && comes_along(object_at(world, slot), how)) {
            if (!group_add(world, group, partner))
                return false;
        } else if (!group->tie && !group_has(group, partner)) {
            group->tie = id_of_joint(world, it);
        }
    }
    return true;
}

static bool add_riders(shove_world *world, object_group *group, const object *carrier) {
    for (uint32_t slot = carrier->riders; slot; slot = object_at(world, slot)->as_rider.next)
        if (!is_person(object_at(world, slot)) && !group_add(world, group, registry_id(&world->objects, slot)))
            return false;
    return true;
}

bool group_gather(shove_world *world, object_group *group, shove_id start, uint32_t how) {
    group_clear(group);
    bool whole = group_add(world, group, start);
    for (uint32_t i = 0; whole && i < group->ids.count; i++) {
        const object *it = object_of(world, group->ids.items[i]);
        whole = add_partners(world, group, it, how) && (!(how & GATHER_RIDERS) || add_riders(world, group, it));
    }
    return whole;
}

size_t shove_group(shove_world *world, shove_id object_id, shove_id *ids, size_t capacity) {
    object_group group = {0};
    bool found = object_lookup(world, object_id) && group_gather(world, &group, object_id, GATHER_RIDERS);
    size_t count = found ? group.ids.count : 0;
    for (size_t i = 0; ids && i < count && i < capacity; i++)
        ids[i] = group.ids.items[i];
    group_release(world, &group);
    world_finish(world, found ? SHOVE_OK : world->status);
    return count;
}
