/* Keeping guns: finding them, taking hold and letting go. */
#include "geometry/build.h"
#include "systems/gun/gun.h"
#include "world/objects/motion.h"

static keymap_key key_of(shove_id holder) { return (keymap_key){holder, 0}; }

gun *gun_find(const gun_state *all, shove_id holder) {
    const uint64_t *place = holder ? keymap_find(&all->by_holder, key_of(holder)) : NULL;
    return place ? &all->guns.items[*place] : NULL;
}

gun *gun_open(shove_world *world, gun_state *all, shove_id holder) {
    gun *known = gun_find(all, holder);
    if (known)
        return known;
    uint64_t *place = ARRAY_RESERVE(world->allocator, all->guns, (size_t)all->guns.count + 1)
                          ? keymap_add(world->allocator, &all->by_holder, key_of(holder))
                          : NULL;
    if (!place) {
        fail_for_memory(world);
        return NULL;
    }
    *place = all->guns.count++;
    all->guns.items[*place] = gun_unused(holder);
    return &all->guns.items[*place];
}

shove_pose gun_frame(const shove_world *world, const gun *self) {
    if (self->aimed)
        return self->frame;
    shove_pose pose = object_state(world, object_of(world, self->holder)).pose;
    return (shove_pose){pose.position, dquat_unit(pose.rotation)};
}

shove_id gun_tool(const shove_world *world, const gun *self) {
    const object *tool = registry_find(&world->objects, self->tool);
    return tool && is_rider(tool) && tool->carrier == id_slot(self->holder) ? self->tool : SHOVE_NO_ID;
}

object *gun_held(const shove_world *world, const gun *self) {
    object *it = registry_find(&world->objects, self->held);
    bool holdable = it && is_holdable(it->mobility) && is_simulated(it);
    return holdable && SETTING(it, held_shape, shape) == self->shape ? it : NULL;
}

shove_pose gun_grip(const shove_world *world, const gun *self) {
    shove_pose pose = object_state(world, object_of(world, self->held)).pose;
    pose.rotation = dquat_unit(pose.rotation);
    return (shove_pose){pose_point(pose, self->grip), pose.rotation};
}

void gun_take_hold(shove_world *world, gun_state *all, gun *self, shove_id held, const char *owner) {
    const shove_shape *shape = SETTING(object_of(world, held), held_shape, shape);
    all->holding++;
    self->held = held;
    self->shape = shape ? shape_retain(shape) : NULL;
    self->owner = text_hold(owner);
}

/* Takes down what was set up for a step. A step that failed may have been followed by a switch of back end. */
static void tear_down(shove_world *world, const gun_state *all, gun *self) {
    bool same_backend = all->physics == world->physics;
    if (self->pulling && same_backend)
        world->backend->remove_constraint(world->physics, self->pull);
    for (uint32_t i = 0; self->stopping && same_backend && i < self->members.count; i++) {
        const object *it = registry_find(&world->objects, self->members.items[i].object);
        if (it && has_body(it) && is_simulated(it))
            world->backend->set_stopped(world->physics, it->body, false);
    }
    self->pulling = self->stopping = false;
}

void guns_tear_down(shove_world *world, gun_state *all) {
    for (uint32_t i = 0; all->physics && i < all->guns.count; i++)
        tear_down(world, all, &all->guns.items[i]);
    all->physics = NULL;
}

void gun_let_go(shove_world *world, gun_state *all, gun *self) {
    if (!self->held)
        return;
    tear_down(world, all, self);
    shape_release(self->shape);
    text_drop(&world->texts, self->owner);
    all->holding--;
    self->held = SHOVE_NO_ID;
    self->shape = NULL;
    self->owner = NULL;
    self->grip = DVEC3_ZERO;
    self->offset = POSE_IDENTITY;
    self->members.count = 0;
    self->step = 0;
}

bool gun_has_hold_of(const gun *self, shove_id id) {
    for (uint32_t i = 0; i < self->members.count; i++)
        if (self->members.items[i].object == id)
            return true;
    return self->held == id;
}

void guns_let_go_of(shove_world *world, gun_state *all, shove_id id) {
    for (uint32_t i = 0; all->holding && i < all->guns.count; i++)
        if (gun_has_hold_of(&all->guns.items[i], id))
            gun_let_go(world, all, &all->guns.items[i]);
}

/* A player cannot leave the tool behind and go on holding with it. */
static bool may_hold_on(const shove_world *world, const gun *self) {
    if (!gun_held(world, self) || !shove_may_edit(world, self->owner, self->held))
        return false;
    const object *holder = object_of(world, self->holder);
    dvec3 gap = dvec3_sub(gun_frame(world, self).position, object_state(world, holder).pose.position);
    return !self->owner || dvec3_length(gap) <= world->def.gun_reach + SHOVE_GUN_ARM + object_radius(holder);
}

void guns_review(shove_world *world, gun_state *all) {
    for (uint32_t i = 0; all->holding && i < all->guns.count; i++)
        if (all->guns.items[i].held && !may_hold_on(world, &all->guns.items[i]))
            gun_let_go(world, all, &all->guns.items[i]);
}

static void drop_member(gun *self, shove_id id) {
    for (uint32_t i = 0; i < self->members.count; i++)
        if (self->members.items[i].object == id)
            self->members.items[i] = self->members.items[--self->members.count];
}

void guns_forget(shove_world *world, shove_id removed) {
    gun_state *all = guns_of(world);
    if (id_kind(removed) != SHOVE_KIND_OBJECT)
        return;
    for (uint32_t i = 0; all->holding && i < all->guns.count; i++)
        if (all->guns.items[i].held == removed)
            gun_let_go(world, all, &all->guns.items[i]);
        else
            drop_member(&all->guns.items[i], removed);
    gun *self = gun_find(all, removed);
    if (!self)
        return;
    gun_let_go(world, all, self);
    ARRAY_RELEASE(world->allocator, self->members);
    keymap_remove(&all->by_holder, key_of(removed));
    *self = all->guns.items[--all->guns.count];
    if (self->holder != removed)
        *keymap_find(&all->by_holder, key_of(self->holder)) = (uint64_t)(self - all->guns.items);
}

void guns_release(shove_world *world) {
    gun_state *all = guns_of(world);
    for (uint32_t i = 0; i < all->guns.count; i++) {
        gun_let_go(world, all, &all->guns.items[i]);
        ARRAY_RELEASE(world->allocator, all->guns.items[i].members);
    }
    ARRAY_RELEASE(world->allocator, all->guns);
    keymap_release(world->allocator, &all->by_holder);
    keymap_release(world->allocator, &all->carriers);
    group_release(world, &all->group);
    group_release(world, &all->support);
    ARRAY_RELEASE(world->allocator, all->sleepers);
}
