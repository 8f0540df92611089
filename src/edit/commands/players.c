/* The commands of a player's own body: moving, pushing, sitting, and its tool. */
#include "edit/act.h"
#include "edit/listeners.h"
#include "geometry/build.h"
#include "world/objects/motion.h"

shove_status do_push(act *now) {
    const shove_command *command = now->command;
    if (!act_actor(now))
        return now->world->status;
    const shove_push_result *result = shove_push(
        now->world, &SHOVE_PUSH(.pusher = command->actor, .target = command->target, .linear = command->vector,
                                .angular = command->angular, .local_frame = command->local_frame));
    if (result)
        now->push = *result;
    return result ? SHOVE_OK : now->world->status;
}

static object *character_of(const act *now) {
    object *it = act_actor(now);
    if (!it || is_person(it))
        return it;
    world_fail(now->world, SHOVE_INVALID, "\"actor\" must be a character");
    return NULL;
}

static shove_status order(const act *now, const char *field, shove_value value) {
    if (!character_of(now))
        return now->world->status;
    return shove_set_as(now->world, now->owner, now->command->actor, field, value);
}

shove_status do_walk(act *now) {
    return order(now, "walk", (shove_value){SHOVE_TYPE_VECTOR, .vector = now->command->vector});
}

shove_status do_jump(act *now) { return order(now, "jump", shove_number(now->command->amount)); }
shove_status do_fly(act *now) { return order(now, "flying", shove_boolean(now->command->on)); }

/* The command's target, if the owner may use it and a player's actor can reach it. */
static object *thing_at_hand(const act *now, const object *actor) {
    shove_world *world = now->world;
    object *it = act_object(now, "target", now->command->target);
    if (!it || shove_check_edit(world, now->owner, now->command->target) != SHOVE_OK)
        return NULL;
    dvec3 gap = dvec3_sub(object_state(world, it).pose.position, object_state(world, actor).pose.position);
    if (!now->owner || dvec3_length(gap) <= SHOVE_GUN_ARM + object_radius(it) + object_radius(actor))
        return it;
    world_fail(world, SHOVE_FORBIDDEN, "\"target\" is out of reach, %.3g m away", dvec3_length(gap));
    return NULL;
}

/* With its feet on the middle of the seat's top, so that it can stand up where it is. */
static shove_pose place_on(const shove_world *world, const object *seat, const object *sitter) {
    dvec3 spot = DVEC3_ZERO;
    if (seat->collider) {
        aabb bounds = shape_bounds(seat->collider);
        spot = dvec3_add_scaled(dvec3_from(aabb_center(bounds)), DVEC3_UP, aabb_half(bounds).y);
    }
    spot.y -= shape_bounds(sitter->collider).min.y;
    return (shove_pose){pose_point(object_frame(world, seat), spot), object_state(world, seat).pose.rotation};
}

static bool is_taken(const shove_world *world, const object *seat) {
    for (uint32_t slot = seat->riders; slot; slot = object_at(world, slot)->as_rider.next)
        if (object_at(world, slot)->mobility == SHOVE_ATTACHED && is_person(object_at(world, slot)))
            return true;
    return false;
}

shove_status do_sit(act *now) {
    shove_world *world = now->world;
    object *sitter = character_of(now), *seat = sitter ? thing_at_hand(now, sitter) : NULL;
    if (!seat)
        return world->status;
    if (sitter->mobility == SHOVE_ATTACHED)
        return world_fail(world, SHOVE_INVALID, "\"actor\" is already seated");
    if (is_taken(world, seat))
        return world_fail(world, SHOVE_FORBIDDEN, "the seat is taken");
    shove_pose place = place_on(world, seat, sitter);
    if (!check_pose(world, &place) || !edit_note(world, &now->journal, now->command->actor, NOTE_FITTINGS) ||
        shove_attach_as(world, now->owner, now->command->actor, now->command->target) != SHOVE_OK)
        return world->status;
    return shove_set_pose(world, now->command->actor, place);
}

/* Only the turn about the vertical is left of it. */
static dquat upright(dquat q) {
    return q.y * q.y + q.w * q.w > 1e-12 ? dquat_unit((dquat){0, q.y, 0, q.w}) : DQUAT_IDENTITY;
}

shove_status do_stand(act *now) {
    shove_world *world = now->world;
    object *it = character_of(now);
    if (!it || it->mobility != SHOVE_ATTACHED)
        return it ? SHOVE_OK : world->status;
    shove_pose pose = object_state(world, it).pose;
    if (!edit_note(world, &now->journal, now->command->actor, NOTE_FITTINGS) ||
        shove_detach(world, now->command->actor) != SHOVE_OK)
        return world->status;
    return object_place(world, it, (shove_pose){pose.position, upright(pose.rotation)});
}

static shove_status take_up(act *now, const object *actor, shove_pose frame) {
    shove_world *world = now->world;
    shove_id target = now->command->target, holder = shove_tool_holder(world, target);
    const object *tool = thing_at_hand(now, actor);
    if (!tool)
        return world->status;
    if (holder)
        return world_fail(world, SHOVE_FORBIDDEN, "the tool is in another's hand");
    if (is_person(tool) || is_jointed(tool) || tool->mobility == SHOVE_ANCHORED || tool->mobility == SHOVE_ON_PATH)
        return world_fail(world, SHOVE_INVALID,
                          "a tool must be loose: no character, and not jointed, anchored or on a path");
    if (!check_pose(world, &frame) || !edit_note(world, &now->journal, target, NOTE_ITSELF) ||
        shove_attach_as(world, now->owner, target, now->command->actor) != SHOVE_OK)
        return world->status;
    return shove_set_pose(world, target, frame);
}

shove_status do_equip(act *now) {
    shove_world *world = now->world;
    const object *actor = act_actor(now);
    gun *self = actor ? gun_open(world, guns_of(now->world), now->command->actor) : NULL;
    if (!self)
        return world->status;
    shove_id old = gun_tool(world, self), wanted = now->command->target;
    if (wanted && wanted != old && take_up(now, actor, gun_frame(world, self)) != SHOVE_OK)
        return world->status;
    if (old && wanted != old && shove_detach_as(world, now->owner, old) != SHOVE_OK)
        return world->status;
    self->tool = wanted;
    return SHOVE_OK;
}

shove_status do_input(act *now) {
    shove_world *world = now->world;
    const shove_command *command = now->command;
    const object *actor = act_actor(now);
    if (!actor)
        return world->status;
    const gun *self = gun_find(guns_of(now->world), command->actor);
    const shove_id receivers[] = {self ? gun_tool(world, self) : SHOVE_NO_ID,
                                  registry_id(&world->objects, actor->mobility == SHOVE_ATTACHED ? actor->carrier : 0)};
    for (int i = 0; i < 2; i++)
        if (receivers[i] && !listeners_hear_input(world, receivers[i], command->actor, command->name, command->value))
            return world_fail(world, SHOVE_INVALID, "input has been passed on too many times over");
    return SHOVE_OK;
}
