#include "edit/commands/players.h"

#include "edit/commands/building.h"
#include "edit/commands/gun.h"
#include "edit/listeners.h"
#include "geometry/build.h"
#include "systems/attachment/attachment.h"
#include "systems/owners/rights/batch.h"
#include "systems/owners/rights/making.h"
#include "systems/push/push.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

/* The actor's own account pays, and even a frozen owner may try. */
shove_status do_push(transaction *tx) {
    const shove_command *command = tx->command;
    const shove_push_result *result =
        push_for(&(principal){tx->world},
                 &SHOVE_PUSH(.pusher = command->actor, .target = command->target, .linear = command->vector,
                             .angular = command->angular, .local_frame = command->local_frame));
    if (result)
        tx->push = *result;
    return result ? SHOVE_OK : tx->world->status;
}

static object *character_of(const transaction *tx) {
    object *it = tx_actor(tx);
    if (is_person(it))
        return it;
    world_fail(tx->world, SHOVE_INVALID, "\"actor\" must be a character");
    return NULL;
}

static shove_status order(const transaction *tx, const char *field, shove_value value) {
    if (!character_of(tx) || check_edit(&tx->who, tx->command->actor) != SHOVE_OK)
        return tx->world->status;
    return tx_set(tx, tx->command->actor, shove_field_find(SHOVE_KIND_OBJECT, field), value);
}

shove_status do_walk(transaction *tx) {
    return order(tx, "walk", (shove_value){SHOVE_TYPE_VECTOR, .vector = tx->command->vector});
}

shove_status do_jump(transaction *tx) { return order(tx, "jump", shove_number(tx->command->amount)); }
shove_status do_fly(transaction *tx) { return order(tx, "flying", shove_boolean(tx->command->on)); }

/* The command's target, if the owner may use it and a player's actor can reach it. */
static object *thing_at_hand(const transaction *tx, const object *actor) {
    shove_world *world = tx->world;
    object *it = tx_object(tx, "target", tx->command->target);
    if (!it || check_edit(&tx->who, tx->command->target) != SHOVE_OK)
        return NULL;
    dvec3 gap = dvec3_sub(object_state(world, it).pose.position, object_state(world, actor).pose.position);
    if (!tx->who.name || dvec3_length(gap) <= SHOVE_GUN_ARM + object_radius(it) + object_radius(actor))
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
        if (is_rider(object_at(world, slot)) && is_person(object_at(world, slot)))
            return true;
    return false;
}

/* Attaches the rider, with the attributes that it has been permitted, and then puts it at a pose that is in range. */
static shove_status attach_at(transaction *tx, object *rider, shove_object_def *def, shove_pose pose) {
    shove_world *world = tx->world;
    shove_id id = id_of(world, rider);
    bool failed =
        !tx_note(tx, id, NOTE_LINKS) || object_configure(world, rider, def) || object_place(world, rider, pose);
    return failed ? world_fail_about(world, id, world->status) : SHOVE_OK;
}

shove_status do_sit(transaction *tx) {
    shove_world *world = tx->world;
    object *sitter = character_of(tx), *seat = sitter ? thing_at_hand(tx, sitter) : NULL;
    if (!seat)
        return world->status;
    if (is_rider(sitter))
        return world_fail(world, SHOVE_INVALID, "\"actor\" is already seated");
    if (is_taken(world, seat))
        return world_fail(world, SHOVE_FORBIDDEN, "the seat is taken");
    shove_pose place = place_on(world, seat, sitter);
    shove_object_def def;
    if (!check_pose(world, &place) || permit_attaching(&tx->who, sitter, tx->command->target, &def))
        return world->status;
    return attach_at(tx, sitter, &def, place);
}

/* Only the turn about the vertical is left of it. */
static dquat upright(dquat q) {
    return q.y * q.y + q.w * q.w > 1e-12 ? dquat_unit((dquat){0, q.y, 0, q.w}) : DQUAT_IDENTITY;
}

shove_status do_stand(transaction *tx) {
    shove_world *world = tx->world;
    object *it = character_of(tx);
    if (!it || !is_rider(it))
        return it ? SHOVE_OK : world->status;
    shove_pose pose = object_state(world, it).pose;
    if (!tx_note(tx, tx->command->actor, NOTE_LINKS) ||
        world_fail_about(world, tx->command->actor, object_detach(world, it)))
        return world->status;
    return object_place(world, it, (shove_pose){pose.position, upright(pose.rotation)});
}

static shove_status permit_taking(const transaction *tx, const principal *who, shove_pose *frame,
                                  shove_object_def *def) {
    shove_world *world = tx->world;
    const object *tool = thing_at_hand(tx, tx_actor(tx));
    if (!tool)
        return world->status;
    if (shove_tool_holder(world, tx->command->target))
        return world_fail(world, SHOVE_FORBIDDEN, "the tool is in another's hand");
    if (!is_loose(tool) || is_jointed(tool))
        return world_fail(world, SHOVE_INVALID,
                          "a tool must be loose: no character, and not jointed, anchored or on a path");
    return check_pose(world, frame) ? permit_attaching(who, tool, tx->command->actor, def) : world->status;
}

static shove_status permit_dropping(const principal *who, shove_id tool, shove_object_def *def) {
    const object *it = object_of(who->world, tool);
    return permit_detaching(who, it, def) ? who->world->status
                                          : world_fail_about(who->world, tool, object_check(who->world, it, def));
}

shove_status do_equip(transaction *tx) {
    shove_world *world = tx->world;
    gun unused;
    const gun *before = peek_gun(tx, &unused);
    shove_id old = gun_tool(world, before), wanted = tx->command->target;
    bool takes = wanted && wanted != old, drops = old && wanted != old;
    shove_pose frame = gun_frame(world, before);
    shove_object_def taken, dropped;
    batch permitted = {0};
    principal who = tx->who;
    who.batch = &permitted;
    bool refused =
        (takes && permit_taking(tx, &who, &frame, &taken)) || (drops && permit_dropping(&who, old, &dropped));
    batch_release(world, &permitted);
    if (refused || (takes && attach_at(tx, object_of(world, wanted), &taken, frame)))
        return world->status;
    gun *self = gun_open(world, guns_of(world), tx->command->actor);
    if (!self || (drops && object_configure(world, object_of(world, old), &dropped)))
        return world->status;
    self->tool = wanted;
    return SHOVE_OK;
}

shove_status do_input(transaction *tx) {
    shove_world *world = tx->world;
    const shove_command *command = tx->command;
    const object *actor = tx_actor(tx);
    const gun *self = gun_find(guns_of(tx->world), command->actor);
    const shove_id receivers[] = {self ? gun_tool(world, self) : SHOVE_NO_ID,
                                  registry_id(&world->objects, is_rider(actor) ? actor->carrier : 0)};
    for (int i = 0; i < 2; i++)
        if (receivers[i] && !listeners_hear_input(world, receivers[i], command->actor, command->name, command->value))
            return world_fail(world, SHOVE_INVALID, "input has been passed on too many times over");
    return SHOVE_OK;
}
