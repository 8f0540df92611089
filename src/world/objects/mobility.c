#include "world/objects/mobility.h"

#include "world/systems.h"

static bool is_moving(const shove_world *world, const object *it) {
    shove_body_state state;
    world->backend->get_state(world->physics, it->body, &state);
    return !is_zero(state.velocity) || !is_zero(state.angular_velocity);
}

const mobility_handler RIGID_HANDLER = {.has_body = true, .motion = SHOVE_MOTION_DYNAMIC};
const mobility_handler SCRIPTED_HANDLER = {.has_body = true, .motion = SHOVE_MOTION_KINEMATIC, .is_active = is_moving};
const mobility_handler ANCHORED_HANDLER = {.has_body = true, .motion = SHOVE_MOTION_STATIC};
const mobility_handler SCENERY_HANDLER = {.has_body = false};

uint32_t *active_list_of(shove_world *world, const object *it) {
    return handler_of(it->mobility)->motion == SHOVE_MOTION_DYNAMIC ? &world->active_dynamic : &world->active_kinematic;
}

void object_deactivate(shove_world *world, object *it) {
    if (list_is_linked(it->as_active))
        list_unlink(&world->objects, offsetof(object, as_active), active_list_of(world, it), slot_of(it));
}

void object_review_activity(shove_world *world, object *it) {
    const mobility_handler *handler = handler_of(it->mobility);
    if (!handler->is_active || it->stopped || it->motion == SHOVE_MOTION_STATIC || !handler->is_active(world, it))
        object_deactivate(world, it);
    else if (!list_is_linked(it->as_active))
        list_append(&world->objects, offsetof(object, as_active), active_list_of(world, it), slot_of(it));
}

void object_review_stop(shove_world *world, object *it) {
    bool stopped = false;
    FOR_EACH_HOOK (world, row, stops)
        stopped = stopped || (has_body(it) && row->def->on.stops(world, it));
    if (it->stopped == stopped)
        return;
    it->stopped = stopped;
    world->backend->set_stopped(world->physics, it->body, stopped);
    object_review_activity(world, it);
}

void rider_move(shove_world *world, object *it, uint32_t carrier) {
    uint32_t slot = slot_of(it);
    if (it->carrier)
        list_unlink(&world->objects, offsetof(object, as_rider), &object_at(world, it->carrier)->riders, slot);
    it->carrier = carrier;
    if (carrier)
        list_append(&world->objects, offsetof(object, as_rider), &object_at(world, carrier)->riders, slot);
}
