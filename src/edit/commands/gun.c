#include "edit/commands/gun.h"

#include "edit/commands/freezing.h"
#include "world/objects/motion.h"

#define THROW_SECONDS 0.5 /* a throw gives at most the gun's strength for this long */

static gun *open_gun(const transaction *tx) { return gun_open(tx->world, guns_of(tx->world), tx->command->actor); }

const gun *peek_gun(const transaction *tx, gun *unused) {
    const gun *self = gun_find(guns_of(tx->world), tx->command->actor);
    *unused = gun_unused(tx->command->actor);
    return self ? self : unused;
}

gun *holding_gun(transaction *tx) {
    gun *self = gun_find(guns_of(tx->world), tx->command->actor);
    if (!self || !gun_held(tx->world, self)) {
        world_fail(tx->world, SHOVE_NOT_FOUND, "the gun holds nothing");
        return NULL;
    }
    if (self->step && self->step == history_last_serial(tx->world, tx->whose))
        tx->merges = true;
    return self;
}

shove_status follow_tool(const transaction *tx, gun *self) {
    bool places = self->mode == SHOVE_PLACE && gun_held(tx->world, self);
    return places ? placing_move(tx->world, guns_of(tx->world), self) : SHOVE_OK;
}

shove_status check_arm(const transaction *tx, dvec3 tool) {
    const object *holder = tx_actor(tx);
    double length = dvec3_length(dvec3_sub(tool, object_state(tx->world, holder).pose.position));
    /* A seated character has no collider to measure from. */
    double most = SHOVE_GUN_ARM + (holder->collider ? object_radius(holder) : 1);
    if (!tx->who.name || length <= most)
        return SHOVE_OK;
    return world_fail(tx->world, SHOVE_FORBIDDEN, "the tool must be within %.3g m of its holder, not %.3g", most,
                      length);
}

shove_status do_aim(transaction *tx) {
    shove_pose frame = {tx->command->position, tx->command->rotation};
    gun *self = check_arm(tx, frame.position) == SHOVE_OK ? open_gun(tx) : NULL;
    if (!self)
        return tx->world->status;
    shove_id tool = gun_tool(tx->world, self);
    if (tool && object_place(tx->world, object_of(tx->world, tool), frame) != SHOVE_OK)
        return tx->world->status;
    self->aimed = true;
    self->frame = frame;
    return follow_tool(tx, self);
}

shove_status do_reel(transaction *tx) {
    gun *self = holding_gun(tx);
    if (!self)
        return tx->world->status;
    self->offset.position.z = fmin(fmax(self->offset.position.z - tx->command->amount, -tx->world->def.gun_reach), 0);
    return follow_tool(tx, self);
}

shove_status do_turn(transaction *tx) {
    gun *self = holding_gun(tx);
    if (!self)
        return tx->world->status;
    self->offset.rotation = dquat_unit(dquat_mul(tx->command->rotation, self->offset.rotation));
    return follow_tool(tx, self);
}

shove_status do_snap(transaction *tx) {
    double grid = tx->command->amount, angle = tx->command->angle;
    if ((grid != 0 && grid < FINEST_SNAP) || (angle != 0 && angle < FINEST_SNAP))
        return world_fail(tx->world, SHOVE_INVALID, "\"amount\" and \"angle\" must each be 0, or at least %g",
                          FINEST_SNAP);
    gun *self = open_gun(tx);
    if (!self)
        return tx->world->status;
    self->grid = grid;
    self->angle = angle;
    return follow_tool(tx, self);
}

shove_status do_mode(transaction *tx) {
    shove_world *world = tx->world;
    gun_state *all = guns_of(tx->world);
    gun *self = open_gun(tx);
    if (!self || self->mode == tx->command->mode)
        return self ? SHOVE_OK : world->status;
    principal holder;
    if (tx->command->mode == SHOVE_CARRY)
        self->members.count = 0;
    else if (gun_held(world, self) &&
             (principal_open(world, self->owner, &holder) || placing_gather(&holder, all, self, self->held) ||
              !placing_take_members(world, all, self, gun_grip(world, self))))
        return world->status;
    self->mode = tx->command->mode;
    return follow_tool(tx, self);
}

shove_status do_freeze(transaction *tx) {
    if (tx->command->target)
        return do_freeze_target(tx);
    gun *self = tx_check_control(tx) == SHOVE_OK ? holding_gun(tx) : NULL;
    object_group *group = &guns_of(tx->world)->group;
    if (!self || !group_gather(tx->world, group, self->held, 0))
        return tx->world->status;
    if (set_frozen(tx, &(id_array){group->ids.items, tx->command->group ? group->ids.count : 1}, true) != SHOVE_OK)
        return tx->world->status;
    gun_let_go(tx->world, guns_of(tx->world), self);
    return SHOVE_OK;
}

shove_status do_release(transaction *tx) {
    gun *self = gun_find(guns_of(tx->world), tx->command->actor);
    if (self)
        gun_let_go(tx->world, guns_of(tx->world), self);
    return SHOVE_OK;
}

/* All that is jointed to it gains the same speed. A player's tank pays. */
shove_status do_throw(transaction *tx) {
    shove_world *world = tx->world;
    double speed = tx->command->amount, mass = 0;
    if (!(speed >= 0 && speed <= SHOVE_MAX_SPEED))
        return world_fail(world, SHOVE_INVALID, "\"amount\" must be from 0 to %g m/s, not %g", SHOVE_MAX_SPEED, speed);
    gun *self = holding_gun(tx);
    object_group *group = &guns_of(tx->world)->group;
    if (!self || check_edit(&tx->who, self->held) != SHOVE_OK || !group_gather(world, group, self->held, GATHER_FREE))
        return world->status;
    for (uint32_t i = 0; i < group->ids.count; i++)
        mass += object_of(world, group->ids.items[i])->mass;
    dvec3 way = dquat_rotate(gun_frame(world, self).rotation, (dvec3){0, 0, -1}), foot;
    speed = would_surf(world, guns_of(tx->world), self, &foot)
                ? 0
                : fmin(speed, world->def.gun_strength * THROW_SECONDS / mass);
    if (tx->who.name) {
        double present = dvec3_length(object_state(world, object_of(world, self->held)).velocity);
        speed = fmin(speed, fmax(tx->who.limits.max_speed - present, 0));
        speed *= account_pay(world, tx->who.account, speed * mass);
    }
    for (uint32_t i = 0; i < group->ids.count; i++) {
        const object *it = object_of(world, group->ids.items[i]);
        world->backend->add_impulse(world->physics, it->body, dvec3_scale(way, speed * it->mass), DVEC3_ZERO);
    }
    tx->push.linear = dvec3_scale(way, speed * mass);
    gun_let_go(world, guns_of(tx->world), self);
    return SHOVE_OK;
}
