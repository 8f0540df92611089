#include "world/objects/motion.h"

#include "world/ids.h"
#include "world/objects/mobility.h"
#include "world/objects/objects.h"
#include "world/systems.h"

/* A change to what only the settings hold. */
static shove_status restate(shove_world *world, object *it, const shove_body_state *state) {
    shove_object_def def;
    object_describe(world, it, &def);
    def.position = state->pose.position;
    def.rotation = state->pose.rotation;
    def.velocity = state->velocity;
    def.angular_velocity = state->angular_velocity;
    return object_configure(world, it, &def);
}

shove_status object_place(shove_world *world, object *it, shove_pose pose) {
    if (!has_body(it))
        return restate(world, it, &(shove_body_state){pose});
    shove_body_state state;
    world->backend->get_state(world->physics, it->body, &state);
    bool moves = !is_zero(dvec3_sub(pose.position, state.pose.position));
    const mobility_handler *handler = handler_of(it->mobility);
    if (handler->check_place && handler->check_place(world, it, moves) != SHOVE_OK)
        return world->status;
    if (handler->upright) {
        shove_value looks = {SHOVE_TYPE_ROTATION, .rotation = pose.rotation};
        if (!settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, "rotation"), &looks))
            return fail_for_memory(world);
        if (!moves)
            return SHOVE_OK;
        pose.rotation = DQUAT_IDENTITY;
    }
    world->backend->set_pose(world->physics, it->body, &pose);
    if (handler->placed)
        handler->placed(it);
    SYSTEMS_CALL(world, placed, it);
    return SHOVE_OK;
}

shove_status object_launch(shove_world *world, object *it, const dvec3 *velocity, const dvec3 *angular_velocity) {
    bool scripted = it->mobility == SHOVE_SCRIPTED, waits = scripted && it->motion == SHOVE_MOTION_STATIC;
    if (!scripted && it->motion != SHOVE_MOTION_DYNAMIC)
        return SHOVE_OK;
    uint32_t locked = scripted ? 0 : SETTING(it, uint32_t, locked);
    if (handler_of(it->mobility)->upright)
        locked |= SHOVE_LOCK_TURN;
    shove_body_state state = object_state(world, it);
    if (waits)
        state = (shove_body_state){state.pose, SETTING(it, dvec3, velocity), SETTING(it, dvec3, angular_velocity)};
    if (velocity)
        state.velocity = without_locked(*velocity, locked);
    if (angular_velocity)
        state.angular_velocity = without_locked(*angular_velocity, locked >> 3);
    if (waits)
        return restate(world, it, &state);
    world->backend->set_velocity(world->physics, it->body, state.velocity, state.angular_velocity);
    object_note_disturbed(it);
    object_review_activity(world, it);
    return SHOVE_OK;
}

shove_status shove_set_pose(shove_world *world, shove_id id, shove_pose pose) {
    object *it = object_lookup(world, id);
    return world_finish_for(world, id, it && check_pose(world, &pose) ? object_place(world, it, pose) : world->status);
}

shove_status shove_set_velocity(shove_world *world, shove_id id, shove_vec3 velocity) {
    object *it = object_lookup(world, id);
    bool valid = it && check_vector(world, "velocity", velocity, SHOVE_MAX_SPEED);
    return world_finish_for(world, id, valid ? object_launch(world, it, &velocity, NULL) : world->status);
}

shove_status shove_set_angular_velocity(shove_world *world, shove_id id, shove_vec3 angular_velocity) {
    object *it = object_lookup(world, id);
    bool valid = it && check_vector(world, "angular_velocity", angular_velocity, SHOVE_MAX_SPIN);
    return world_finish_for(world, id, valid ? object_launch(world, it, NULL, &angular_velocity) : world->status);
}

shove_status shove_wake(shove_world *world, shove_id id) {
    const object *it = object_lookup(world, id);
    if (it && has_body(it))
        world->backend->wake(world->physics, it->body);
    return world_finish(world, it ? SHOVE_OK : SHOVE_NOT_FOUND);
}
