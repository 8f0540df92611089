#include "edit/commands/grabbing.h"

#include "edit/commands/freezing.h"
#include "edit/commands/gun.h"
#include "systems/owners/guards/throttle.h"
#include "systems/rooms/rooms.h"
#include "systems/rooms/tree.h"
#include "world/joints/joints.h"
#include "world/objects/pose.h"

static shove_status check_holdable(const transaction *tx, const gun *self, shove_id id) {
    shove_world *world = tx->world;
    const object *it = object_of(world, id);
    const gun_state *all = guns_of(tx->world);
    if (!is_holdable(it->mobility))
        return world_fail_about(world, id,
                                world_fail(world, SHOVE_FORBIDDEN, "its mobility is \"%s\", which a gun cannot hold",
                                           shove_field_find(SHOVE_KIND_OBJECT, "mobility")->choices[it->mobility]));
    if (check_edit(&tx->who, id) != SHOVE_OK)
        return world->status;
    for (uint32_t i = 0; all->holding && i < all->guns.count; i++)
        if (&all->guns.items[i] != self && gun_has_hold_of(&all->guns.items[i], id))
            return world_fail_about(world, id, world_fail(world, SHOVE_FORBIDDEN, "another gun holds it"));
    return SHOVE_OK;
}

static shove_status find_object(const transaction *tx, const gun *self, shove_pose frame, shove_hit *hit) {
    shove_world *world = tx->world;
    if (check_arm(tx, frame.position) != SHOVE_OK ||
        shove_cast_ray(world, frame.position, dquat_rotate(frame.rotation, (dvec3){0, 0, -1}), world->def.gun_reach,
                       &SHOVE_FILTER(.ignore = self->holder), hit) != SHOVE_OK)
        return world->status;
    if (!hit->object)
        return world_fail(world, SHOVE_NOT_FOUND, "the tool points at nothing within %g m", world->def.gun_reach);
    return check_holdable(tx, self, hit->object);
}

/* Adds the object's partners that can move, or will once those in `thawing` have thawed. */
static bool add_moving_partners(shove_world *world, object_group *group, const object *it,
                                const object_group *thawing) {
    for (const joint *link = joint_after(world, it, NULL); link; link = joint_after(world, it, link)) {
        shove_id partner = registry_id(&world->objects, link->ends[link->ends[0] == slot_of(it)]);
        if (partner && (can_move(object_of(world, partner)) || group_has(thawing, partner)) &&
            !group_add(world, group, partner))
            return false;
    }
    return true;
}

/* Jointed objects run as one, if any is in a room that runs or is in none. False when out of memory. */
static bool foresee_running(shove_world *world, shove_id id, const object_group *thawing, bool *runs) {
    object_group group = {0};
    bool whole = room_tree_build(world) && group_add(world, &group, id);
    *runs = false;
    for (uint32_t i = 0; whole && !*runs && i < group.ids.count; i++) {
        const object *it = object_of(world, group.ids.items[i]);
        uint32_t around = room_holding(world, object_state(world, it).pose.position, occupant_of(world, it)->room);
        *runs = !around;
        whole = *runs || (rooms_foresee_running(world, room_at(world, around), runs) &&
                          add_moving_partners(world, &group, it, thawing));
    }
    group_release(world, &group);
    return whole;
}

static shove_status check_will_run(shove_world *world, shove_id id, const object_group *thawing) {
    object thawed = *object_of(world, id);
    thawed.motion = SHOVE_MOTION_DYNAMIC;
    bool runs = false;
    if (!foresee_running(world, id, thawing, &runs))
        return fail_for_memory(world);
    if (runs && !throttle_holds(world, &thawed))
        return SHOVE_OK;
    return world_fail_about(world, id, world_fail(world, SHOVE_FORBIDDEN, "it is stopped"));
}

/* What is welded to it thaws too, as far as the owner may edit that, or it could not move. */
static shove_status plan_thawing(transaction *tx, shove_id id, freeze_plan *plan) {
    shove_world *world = tx->world;
    object_group *welded = &guns_of(world)->support, thawing = {0};
    bool whole = group_gather(world, welded, id, GATHER_WELDS);
    for (uint32_t i = 0; whole && i < welded->ids.count; i++) {
        shove_id member = welded->ids.items[i];
        const object *it = object_of(world, member);
        if (has_body(it) && !can_move(it) && shove_may_edit(world, tx->who.name, member))
            whole = group_add(world, &thawing, member);
    }
    bool refused = !whole || check_will_run(world, id, &thawing) || freeze_plan_make(tx, &thawing.ids, false, plan);
    group_release(world, &thawing);
    return refused ? world->status : SHOVE_OK;
}

static shove_status take_hold(transaction *tx, shove_pose frame, shove_hit hit, freeze_plan *thawing) {
    shove_world *world = tx->world;
    gun_state *all = guns_of(world);
    gun *self = gun_open(world, all, tx->command->actor);
    if (!self || !ARRAY_RESERVE(world->allocator, self->members, all->group.ids.count) || !tx_reserve(tx, 1) ||
        !tx_note(tx, hit.object, NOTE_MOVING) || freeze_plan_apply(tx, thawing) || !rooms_refresh(world))
        return fail_for_memory(world);
    shove_pose pose = object_state(world, object_of(world, hit.object)).pose;
    pose.rotation = dquat_unit(pose.rotation);
    gun_let_go(world, all, self);
    gun_take_hold(world, all, self, hit.object, tx->who.name);
    self->mode = tx->command->mode;
    self->offset = (shove_pose){{0, 0, -hit.distance}, dquat_unit(pose_relative(frame, pose).rotation)};
    self->grip = pose_relative(pose, pose_mul(frame, self->offset)).position;
    tx->grabber = self->holder;
    tx->ids.items[tx->ids.count++] = hit.object;
    if (self->mode == SHOVE_PLACE)
        placing_take_members(world, all, self, gun_grip(world, self));
    return follow_tool(tx, self);
}

shove_status do_grab(transaction *tx) {
    gun unused;
    const gun *self = peek_gun(tx, &unused);
    shove_pose frame = gun_frame(tx->world, self);
    shove_hit hit = {0};
    freeze_plan thawing = {0};
    bool places = tx->command->mode == SHOVE_PLACE;
    bool failed = find_object(tx, self, frame, &hit) ||
                  (places && placing_gather(&tx->who, guns_of(tx->world), self, hit.object)) ||
                  plan_thawing(tx, hit.object, &thawing) || take_hold(tx, frame, hit, &thawing);
    ARRAY_RELEASE(tx->world->allocator, thawing);
    return failed ? tx->world->status : SHOVE_OK;
}
