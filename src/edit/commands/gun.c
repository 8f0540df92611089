/* The commands that work a gun. */
#include "edit/commands/gun.h"

#include "systems/rooms/rooms.h"
#include "world/objects/motion.h"

#define THROW_SECONDS 0.5 /* a throw gives at most the gun's strength for this long */

static gun *gun_of(const act *now) {
    return act_actor(now) ? gun_open(now->world, guns_of(now->world), now->command->actor) : NULL;
}

gun *holding_gun(act *now) {
    gun *self = gun_of(now);
    if (self && !gun_held(now->world, self)) {
        world_fail(now->world, SHOVE_NOT_FOUND, "the gun holds nothing");
        return NULL;
    }
    if (self && self->step && self->step == history_last_serial(&now->state->undo, now->whose))
        now->merges = true;
    return self;
}

/* Placing does not wait for a step, so that one can build in a paused world. */
static shove_status follow(const act *now, gun *self) {
    bool places = self->mode == SHOVE_PLACE && gun_held(now->world, self);
    return places ? placing_move(now->world, guns_of(now->world), self) : SHOVE_OK;
}

static shove_status check_arm(const act *now, dvec3 tool) {
    const object *holder = object_of(now->world, now->command->actor);
    double length = dvec3_length(dvec3_sub(tool, object_state(now->world, holder).pose.position));
    /* A seated character has no collider to measure from. */
    double most = SHOVE_GUN_ARM + (holder->collider ? object_radius(holder) : 1);
    if (!now->owner || length <= most)
        return SHOVE_OK;
    return world_fail(now->world, SHOVE_FORBIDDEN, "the tool must be within %.3g m of its holder, not %.3g", most,
                      length);
}

shove_status do_aim(act *now) {
    shove_pose frame = {now->command->position, now->command->rotation};
    gun *self = gun_of(now);
    if (!self || check_arm(now, frame.position) != SHOVE_OK)
        return now->world->status;
    shove_id tool = gun_tool(now->world, self);
    if (tool && object_place(now->world, object_of(now->world, tool), frame) != SHOVE_OK)
        return now->world->status;
    self->aimed = true;
    self->frame = frame;
    return follow(now, self);
}

static shove_status check_holdable(const act *now, const gun *self, shove_id id) {
    shove_world *world = now->world;
    const object *it = object_of(world, id);
    const gun_state *all = guns_of(now->world);
    if (it->mobility != SHOVE_RIGID && it->mobility != SHOVE_ARCADE)
        return world_finish_for(world, id,
                                world_fail(world, SHOVE_FORBIDDEN, "its mobility is \"%s\", which a gun cannot hold",
                                           shove_field_find(SHOVE_KIND_OBJECT, "mobility")->choices[it->mobility]));
    if (shove_check_edit(world, now->owner, id) != SHOVE_OK)
        return world->status;
    for (uint32_t i = 0; all->holding && i < all->guns.count; i++)
        if (&all->guns.items[i] != self && gun_has_hold_of(&all->guns.items[i], id))
            return world_finish_for(world, id, world_fail(world, SHOVE_FORBIDDEN, "another gun holds it"));
    return SHOVE_OK;
}

static shove_status find_object(const act *now, const gun *self, shove_pose frame, shove_hit *hit) {
    shove_world *world = now->world;
    if (check_arm(now, frame.position) != SHOVE_OK ||
        shove_cast_ray(world, frame.position, dquat_rotate(frame.rotation, (dvec3){0, 0, -1}), world->def.gun_reach,
                       &SHOVE_FILTER(.ignore = self->holder), hit) != SHOVE_OK)
        return world->status;
    if (!hit->object)
        return world_fail(world, SHOVE_NOT_FOUND, "the tool points at nothing within %g m", world->def.gun_reach);
    return check_holdable(now, self, hit->object);
}

static shove_status refuse_stopped(shove_world *world, shove_id id) {
    return world_finish_for(world, id, world_fail(world, SHOVE_FORBIDDEN, "it is stopped"));
}

/* What is welded to it thaws too, or it could not move. Whether a frozen object would run shows only once it thaws. */
static shove_status thaw_for_holding(act *now, shove_id id) {
    shove_world *world = now->world;
    object_group *welded = &guns_of(now->world)->support;
    shove_value stopped;
    if (shove_get(world, id, "stopped", &stopped) != SHOVE_OK)
        return world->status;
    if (stopped.boolean)
        return refuse_stopped(world, id);
    if (!group_gather(world, welded, id, GATHER_WELDS))
        return SHOVE_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < welded->ids.count; i++)
        if (shove_may_edit(world, now->owner, welded->ids.items[i]) &&
            act_set_frozen(now, &(id_array){&welded->ids.items[i], 1, 1}, false) != SHOVE_OK)
            return world->status;
    if (!rooms_refresh(world))
        return fail_for_memory(world);
    return is_simulated(object_of(world, id)) ? SHOVE_OK : refuse_stopped(world, id);
}

shove_status do_grab(act *now) {
    shove_world *world = now->world;
    gun_state *all = guns_of(now->world);
    gun *self = gun_of(now);
    shove_pose frame = self ? gun_frame(world, self) : POSE_IDENTITY;
    shove_hit hit;
    bool places = now->command->mode == SHOVE_PLACE;
    if (!self || find_object(now, self, frame, &hit) != SHOVE_OK ||
        (places && placing_gather(world, all, self, hit.object, now->owner) != SHOVE_OK))
        return world->status;
    if (!ARRAY_RESERVE(world->allocator, self->members, all->group.ids.count) || !act_reserve(now, 1) ||
        !edit_note(world, &now->journal, hit.object, NOTE_MOVING))
        return fail_for_memory(world);
    if (thaw_for_holding(now, hit.object) != SHOVE_OK)
        return world->status;

    shove_pose pose = object_state(world, object_of(world, hit.object)).pose;
    pose.rotation = dquat_unit(pose.rotation);
    gun_let_go(world, all, self);
    gun_take_hold(world, all, self, hit.object, now->owner);
    self->mode = now->command->mode;
    self->offset = (shove_pose){{0, 0, -hit.distance}, dquat_unit(pose_relative(frame, pose).rotation)};
    self->grip = pose_relative(pose, pose_mul(frame, self->offset)).position;
    now->grabber = self->holder;
    now->ids.items[now->ids.count++] = hit.object;
    if (places)
        placing_enlist(world, all, self, gun_grip(world, self));
    return follow(now, self);
}

shove_status do_reel(act *now) {
    gun *self = holding_gun(now);
    if (!self)
        return now->world->status;
    self->offset.position.z = fmin(fmax(self->offset.position.z - now->command->amount, -now->world->def.gun_reach), 0);
    return follow(now, self);
}

shove_status do_turn(act *now) {
    gun *self = holding_gun(now);
    if (!self)
        return now->world->status;
    self->offset.rotation = dquat_unit(dquat_mul(now->command->rotation, self->offset.rotation));
    return follow(now, self);
}

shove_status do_snap(act *now) {
    double grid = now->command->amount, angle = now->command->angle;
    if ((grid != 0 && grid < FINEST_SNAP) || (angle != 0 && angle < FINEST_SNAP))
        return world_fail(now->world, SHOVE_INVALID, "\"amount\" and \"angle\" must each be 0, or at least %g",
                          FINEST_SNAP);
    gun *self = gun_of(now);
    if (!self)
        return now->world->status;
    self->grid = grid;
    self->angle = angle;
    return follow(now, self);
}

shove_status do_mode(act *now) {
    shove_world *world = now->world;
    gun_state *all = guns_of(now->world);
    gun *self = gun_of(now);
    if (!self || self->mode == now->command->mode)
        return self ? SHOVE_OK : world->status;
    if (now->command->mode == SHOVE_CARRY)
        self->members.count = 0;
    else if (gun_held(world, self) && (placing_gather(world, all, self, self->held, self->owner) != SHOVE_OK ||
                                       !placing_enlist(world, all, self, gun_grip(world, self))))
        return world->status;
    self->mode = now->command->mode;
    return follow(now, self);
}

shove_status do_freeze(act *now) {
    if (now->command->target)
        return do_freeze_target(now);
    gun *self = holding_gun(now);
    object_group *group = &guns_of(now->world)->group;
    if (!self || !group_gather(now->world, group, self->held, 0))
        return now->world->status;
    if (act_set_frozen(now, &(id_array){group->ids.items, now->command->group ? group->ids.count : 1}, true) !=
        SHOVE_OK)
        return now->world->status;
    gun_let_go(now->world, guns_of(now->world), self);
    return SHOVE_OK;
}

shove_status do_release(act *now) {
    gun *self = act_actor(now) ? gun_find(guns_of(now->world), now->command->actor) : NULL;
    if (self)
        gun_let_go(now->world, guns_of(now->world), self);
    return self || act_actor(now) ? SHOVE_OK : now->world->status;
}

/* All that is jointed to it gains the same speed. A player's tank pays. */
shove_status do_throw(act *now) {
    shove_world *world = now->world;
    double speed = now->command->amount, mass = 0;
    if (!(speed >= 0 && speed <= SHOVE_MAX_SPEED))
        return world_fail(world, SHOVE_INVALID, "\"amount\" must be from 0 to %g m/s, not %g", SHOVE_MAX_SPEED, speed);
    gun *self = holding_gun(now);
    object_group *group = &guns_of(now->world)->group;
    if (!self || shove_check_edit(world, now->owner, self->held) != SHOVE_OK ||
        !group_gather(world, group, self->held, GATHER_FREE))
        return world->status;
    for (uint32_t i = 0; i < group->ids.count; i++)
        mass += object_of(world, group->ids.items[i])->mass;
    dvec3 way = dquat_rotate(gun_frame(world, self).rotation, (dvec3){0, 0, -1}), foot;
    speed = would_surf(world, guns_of(now->world), self, &foot)
                ? 0
                : fmin(speed, world->def.gun_strength * THROW_SECONDS / mass);
    if (now->owner) {
        double present = dvec3_length(object_state(world, object_of(world, self->held)).velocity);
        speed = fmin(speed, fmax(shove_owner_budgets(world, now->owner)->max_speed - present, 0));
        speed *= shove_owner_pay(world, now->owner, speed * mass);
    }
    for (uint32_t i = 0; i < group->ids.count; i++) {
        const object *it = object_of(world, group->ids.items[i]);
        world->backend->add_impulse(world->physics, it->body, dvec3_scale(way, speed * it->mass), DVEC3_ZERO);
    }
    now->push.linear = dvec3_scale(way, speed * mass);
    gun_let_go(world, guns_of(now->world), self);
    return SHOVE_OK;
}
