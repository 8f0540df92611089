/* What guns do before and after a step. */
#include "systems/gun/gun.h"
#include "systems/rooms/rooms.h"

static bool is_carrying(const gun *self) { return self->held && self->mode == SHOVE_CARRY; }
static keymap_key key_of_owner(const gun *self) { return (keymap_key){word_from_pointer(self->owner), 0}; }

static bool count_carriers(shove_world *world, gun_state *all) {
    for (uint32_t i = 0; i < all->guns.count; i++) {
        const gun *self = &all->guns.items[i];
        if (!is_carrying(self) || !self->owner)
            continue;
        uint64_t *count = keymap_add(world->allocator, &all->carriers, key_of_owner(self));
        if (!count)
            return false;
        ++*count;
    }
    return true;
}

/* All of one player's guns share one strength, or a thousand scripts would each have it. */
static shove_status carry_all(shove_world *world, gun_state *all) {
    shove_status status = count_carriers(world, all) ? SHOVE_OK : fail_for_memory(world);
    for (uint32_t i = 0; i < all->guns.count && !status; i++) {
        gun *self = &all->guns.items[i];
        if (!is_carrying(self))
            continue;
        double sharers = self->owner ? (double)*keymap_find(&all->carriers, key_of_owner(self)) : 1;
        status = carrying_pull(world, all, self, world->def.gun_strength / sharers);
    }
    for (uint32_t i = 0; i < all->guns.count; i++)
        if (all->guns.items[i].owner)
            keymap_remove(&all->carriers, key_of_owner(&all->guns.items[i]));
    return status;
}

/* A stopped body keeps its exact pose, and nothing moves it. */
static void stop_members(shove_world *world, gun *self) {
    self->stopping = true;
    for (uint32_t i = 0; i < self->members.count; i++) {
        const object *it = object_of(world, self->members.items[i].object);
        if (has_body(it) && is_simulated(it))
            world->backend->set_stopped(world->physics, it->body, true);
    }
}

shove_status guns_before_step(shove_world *world) {
    gun_state *all = guns_of(world);
    guns_tear_down(world, all);
    for (uint32_t i = 0; i < all->guns.count; i++)
        all->guns.items[i].tool = gun_tool(world, &all->guns.items[i]);
    if (!all->holding)
        return SHOVE_OK;
    if (!rooms_refresh(world))
        return fail_for_memory(world);
    guns_review(world, all);
    all->physics = world->physics;
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < all->guns.count && !status; i++) {
        gun *self = &all->guns.items[i];
        if (self->held && self->mode == SHOVE_PLACE && (status = placing_move(world, all, self)) == SHOVE_OK)
            stop_members(world, self);
    }
    status = status ? status : carry_all(world, all);
    if (status != SHOVE_OK)
        guns_tear_down(world, all);
    return status;
}

/* A tool that has never been aimed has moved with its holder. */
shove_status guns_after_step(shove_world *world) {
    gun_state *all = guns_of(world);
    shove_status status = SHOVE_OK;
    guns_tear_down(world, all);
    for (uint32_t i = 0; all->holding && i < all->guns.count && !status; i++) {
        gun *self = &all->guns.items[i];
        if (!self->aimed && self->mode == SHOVE_PLACE && gun_held(world, self))
            status = placing_move(world, all, self);
    }
    return status;
}

const system_def GUN_SYSTEM = {
    .stage = "guns",
    .state_size = sizeof(gun_state),
    .on = {.visit = guns_visit,
           .release = guns_release,
           .before_step = guns_before_step,
           .removing = guns_forget,
           .after_step = guns_after_step},
};
