/* The place mode: each member's pose is the target times the pose that it had relative to the grip. */
#include "systems/owners/rights/placing.h"
#include "systems/gun/gun.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#define UNMOVED 1e-6    /* m and rad: above the rounding of a stored pose */
#define LEVEL_MOVE 1e-4 /* m: a rise that does not count as lifting */

static const char *name_or(const shove_world *world, shove_id id, const char *fallback) {
    return shove_name(world, id) ? shove_name(world, id) : fallback;
}

shove_status guns_check_unheld(shove_world *world, const gun_state *all, const gun *self) {
    for (uint32_t i = 0; i < all->guns.count; i++)
        if (&all->guns.items[i] != self && group_has(&all->group, all->guns.items[i].held))
            return world_fail(world, SHOVE_FORBIDDEN, "another gun holds it, or something that is jointed to it");
    return SHOVE_OK;
}

shove_status placing_gather(const principal *who, gun_state *all, const gun *self, shove_id id) {
    shove_world *world = who->world;
    const id_array *members = &all->group.ids;
    if (!group_gather(world, &all->group, id, 0))
        return SHOVE_OUT_OF_MEMORY;
    if (all->group.tie)
        return world_fail(
            world, SHOVE_FORBIDDEN,
            "%.100s ties it to the world or to something that cannot come along, so it can only be carried",
            name_or(world, all->group.tie, "a joint"));
    for (uint32_t i = 0; i < members->count; i++) {
        if (members->count > 1 && object_of(world, members->items[i])->mobility != SHOVE_RIGID)
            return world_fail(world, SHOVE_FORBIDDEN,
                              "%.100s is jointed but not rigid, so the group can only be carried",
                              name_or(world, members->items[i], "an object"));
        if (check_edit(who, members->items[i]) != SHOVE_OK)
            return world->status;
    }
    return guns_check_unheld(world, all, self);
}

bool placing_take_members(shove_world *world, const gun_state *all, gun *self, shove_pose grip) {
    if (!ARRAY_RESIZE(world->allocator, self->members, all->group.ids.count)) {
        fail_for_memory(world);
        return false;
    }
    for (uint32_t i = 0; i < self->members.count; i++) {
        shove_id id = all->group.ids.items[i];
        shove_pose pose = pose_relative(grip, object_state(world, object_of(world, id)).pose);
        self->members.items[i] = (shove_gun_member){id, {pose.position, dquat_unit(pose.rotation)}};
    }
    return true;
}

static bool has_same_members(const gun_state *all, const gun *self) {
    bool same = self->members.count == all->group.ids.count;
    for (uint32_t i = 0; same && i < self->members.count; i++)
        same = group_has(&all->group, self->members.items[i].object);
    return same;
}

static shove_pose pose_of_member(shove_pose target, const shove_gun_member *member) {
    shove_pose pose = pose_mul(target, member->pose);
    return (shove_pose){pose.position, dquat_unit(pose.rotation)};
}

static bool is_in_bounds(dvec3 p) {
    return fabs(p.x) <= SHOVE_MAX_POSITION && fabs(p.y) <= SHOVE_MAX_POSITION && fabs(p.z) <= SHOVE_MAX_POSITION;
}

static bool is_unmoved(shove_pose a, shove_pose b) {
    return dvec3_length(dvec3_sub(a.position, b.position)) < UNMOVED &&
           dvec3_length(turn_between(a.rotation, b.rotation)) < UNMOVED;
}

static bool may_stand_at(const principal *who, shove_id id, shove_pose pose) {
    if (!who->account || !is_in_bounds(pose.position))
        return is_in_bounds(pose.position);
    shove_object_def def;
    object_describe(who->world, object_of(who->world, id), &def);
    if (is_unmoved((shove_pose){def.position, def.rotation}, pose))
        return true;
    def.position = pose.position;
    def.rotation = pose.rotation;
    return check_placing(who, id, &def) == SHOVE_OK;
}

/* What bears the player may be moved, but not so that it rises under the player's feet. */
static bool may_move(const principal *who, gun_state *all, const gun *self, shove_pose target) {
    shove_world *world = who->world;
    dvec3 foot;
    if (would_surf(world, all, self, &foot)) {
        shove_pose relative = pose_relative(gun_grip(world, self), (shove_pose){foot, DQUAT_IDENTITY});
        if (pose_point(target, relative.position).y > foot.y + LEVEL_MOVE)
            return false;
    }
    for (uint32_t i = 0; i < self->members.count; i++)
        if (!may_stand_at(who, self->members.items[i].object, pose_of_member(target, &self->members.items[i])))
            return false;
    return true;
}

typedef struct intrusion {
    const shove_world *world;
    const object_group *group;
    id_array *sleepers;
} intrusion;

static bool is_sleeper(void *context, uint64_t tag, const shove_surface *surface) {
    const intrusion *look = context;
    const object *it = object_of(look->world, tag);
    return !surface->sensor && is_simulated(it) && !group_has(look->group, tag) &&
           look->world->backend->is_asleep(look->world->physics, it->body);
}

static bool note_sleeper(void *context, const shove_body_hit *hit) {
    const intrusion *look = context;
    return ARRAY_PUSH(look->world->allocator, *look->sleepers, hit->tag);
}

/* It is stopped during the step, so what sleeps where it is put would not notice it. */
static shove_status put(shove_world *world, gun_state *all, object *it, shove_pose pose) {
    bool unmoved = is_unmoved(object_state(world, it).pose, pose);
    shove_status status = object_place(world, it, pose);
    if (unmoved || status != SHOVE_OK)
        return status;
    intrusion look = {world, &all->group, &all->sleepers};
    shove_pose frame = object_frame(world, it);
    all->sleepers.count = 0;
    world->backend->overlap(world->physics, it->collider, &frame, (shove_body_filter){is_sleeper, &look}, note_sleeper,
                            &look);
    for (uint32_t i = 0; i < all->sleepers.count; i++)
        world->backend->wake(world->physics, object_of(world, all->sleepers.items[i])->body);
    return SHOVE_OK;
}

shove_status placing_move(shove_world *world, gun_state *all, gun *self) {
    principal who;
    shove_status status = principal_open(world, self->owner, &who);
    status = status ? status : placing_gather(&who, all, self, self->held);
    if (status == SHOVE_FORBIDDEN) {
        gun_let_go(world, all, self);
        return SHOVE_OK;
    }
    if (status != SHOVE_OK ||
        !(has_same_members(all, self) || placing_take_members(world, all, self, gun_grip(world, self))))
        return SHOVE_OUT_OF_MEMORY;
    shove_pose target = gun_target(world, self);
    bool moves = may_move(&who, all, self, target);
    for (uint32_t i = 0; i < self->members.count && !status; i++) {
        object *it = object_of(world, self->members.items[i].object);
        status = object_launch(world, it, &DVEC3_ZERO, &DVEC3_ZERO);
        if (moves && status == SHOVE_OK)
            status = put(world, all, it, pose_of_member(target, &self->members.items[i]));
    }
    return status;
}
