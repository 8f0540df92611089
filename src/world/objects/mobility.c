#include "world/objects/mobility.h"

#include "systems/paths/followers.h"

static const mobility_handler RIGID = {.has_body = true, .motion = SHOVE_MOTION_DYNAMIC};
static const mobility_handler SCRIPTED = {.has_body = true, .motion = SHOVE_MOTION_KINEMATIC};
static const mobility_handler ANCHORED = {.has_body = true, .motion = SHOVE_MOTION_STATIC};
static const mobility_handler SCENERY = {.has_body = false};

const mobility_handler *const MOBILITY_HANDLERS[] = {
    [SHOVE_RIGID] = &RIGID,          [SHOVE_ARCADE] = &ARCADE_HANDLER, [SHOVE_CHARACTER] = &CHARACTER_HANDLER,
    [SHOVE_ON_PATH] = &PATH_HANDLER, [SHOVE_SCRIPTED] = &SCRIPTED,     [SHOVE_ATTACHED] = &ATTACHED_HANDLER,
    [SHOVE_ANCHORED] = &ANCHORED,    [SHOVE_SCENERY] = &SCENERY,
};

static uint32_t *duty_list(shove_world *world, const object *it) {
    return it->mobility == SHOVE_CHARACTER ? &world->walkers : &world->movers;
}

static bool has_duty(const shove_world *world, const object *it) {
    if (it->stopped || it->motion == SHOVE_MOTION_STATIC)
        return false;
    if (it->mobility != SHOVE_SCRIPTED)
        return it->mobility == SHOVE_CHARACTER || (it->mobility == SHOVE_ON_PATH && !follower_is_parked(it));
    shove_body_state state;
    world->backend->get_state(world->physics, it->body, &state);
    return !is_zero(state.velocity) || !is_zero(state.angular_velocity);
}

void duty_leave(shove_world *world, object *it) {
    if (list_is_linked(it->on_duty))
        list_unlink(&world->objects, offsetof(object, on_duty), duty_list(world, it), slot_of(world, it));
}

void duty_update(shove_world *world, object *it) {
    if (!has_duty(world, it))
        duty_leave(world, it);
    else if (!list_is_linked(it->on_duty))
        list_append(&world->objects, offsetof(object, on_duty), duty_list(world, it), slot_of(world, it));
}

void rider_move(shove_world *world, object *it, uint32_t carrier) {
    uint32_t slot = slot_of(world, it);
    if (it->carrier)
        list_unlink(&world->objects, offsetof(object, as_rider), &object_at(world, it->carrier)->riders, slot);
    it->carrier = carrier;
    if (carrier)
        list_append(&world->objects, offsetof(object, as_rider), &object_at(world, carrier)->riders, slot);
}
