#include "world/objects/pose.h"

#include "base/math/rotation.h"
#include "world/ids.h"
#include "world/objects/mobility.h"

static shove_pose stored_pose(const object *it) {
    return (shove_pose){SETTING(it, dvec3, position), SETTING(it, dquat, rotation)};
}

/* Climbs from an object with no body to what carries it in the end: an object with a body, or null for the world. */
static const object *last_carrier(const shove_world *world, const object *it, shove_pose *offset) {
    *offset = stored_pose(it);
    while (it->carrier) {
        it = object_at(world, it->carrier);
        if (has_body(it))
            return it;
        *offset = pose_mul(stored_pose(it), *offset);
    }
    return NULL;
}

static shove_pose with_looks(const object *it, shove_pose pose) {
    if (handler_of(it->mobility)->upright)
        pose.rotation = SETTING(it, dquat, rotation);
    return pose;
}

shove_body_state object_state(const shove_world *world, const object *it) {
    shove_body_state state = {POSE_IDENTITY};
    if (has_body(it)) {
        world->backend->get_state(world->physics, it->body, &state);
        state.pose = with_looks(it, state.pose);
        return state;
    }
    const object *carrier = last_carrier(world, it, &state.pose);
    if (carrier) {
        shove_body_state carried;
        world->backend->get_state(world->physics, carrier->body, &carried);
        state.pose = pose_mul(with_looks(carrier, carried.pose), state.pose);
        state.pose.rotation = dquat_unit(state.pose.rotation);
        state.velocity = velocity_at(carrier, &carried, pose_point(state.pose, it->center));
        state.angular_velocity = carried.angular_velocity;
    }
    return state;
}

shove_pose object_frame(const shove_world *world, const object *it) {
    shove_pose pose = object_state(world, it).pose;
    if (handler_of(it->mobility)->upright)
        pose.rotation = DQUAT_IDENTITY;
    return pose;
}

bool object_contacts(shove_world *world, const object *it, uint32_t from) {
    for (size_t wanted = from + 16;;) {
        if (!ARRAY_RESERVE(world->allocator, world->contacts, wanted))
            return false;
        wanted = from + world->backend->contacts(world->physics, it->body, world->contacts.items + from,
                                                 world->contacts.capacity - from);
        if (wanted <= world->contacts.capacity) {
            world->contacts.count = (uint32_t)wanted;
            return true;
        }
    }
}

/* For the calls that have no status to return. */
static const object *find_or_report(shove_world *world, shove_id id) {
    const object *it = object_lookup(world, id);
    if (!it)
        world_finish(world, SHOVE_NOT_FOUND);
    return it;
}

static shove_body_state state_of_id(shove_world *world, shove_id id) {
    const object *it = find_or_report(world, id);
    return it ? object_state(world, it) : (shove_body_state){POSE_IDENTITY};
}

shove_pose shove_object_pose(shove_world *world, shove_id id) { return state_of_id(world, id).pose; }

shove_vec3 shove_position(shove_world *world, shove_id id) { return state_of_id(world, id).pose.position; }

shove_quat shove_rotation(shove_world *world, shove_id id) { return state_of_id(world, id).pose.rotation; }

shove_vec3 shove_velocity(shove_world *world, shove_id id) { return state_of_id(world, id).velocity; }

shove_vec3 shove_angular_velocity(shove_world *world, shove_id id) { return state_of_id(world, id).angular_velocity; }

double shove_mass(shove_world *world, shove_id id) {
    const object *it = find_or_report(world, id);
    return it ? it->mass : 0;
}

bool shove_is_asleep(shove_world *world, shove_id id) {
    const object *it = find_or_report(world, id);
    return it && it->motion != SHOVE_MOTION_STATIC && !it->stopped &&
           world->backend->is_asleep(world->physics, it->body);
}

static shove_pose interpolated(const shove_world *world, const object *it) {
    shove_body_state now;
    world->backend->get_state(world->physics, it->body, &now);
    shove_pose before = world->backend->previous_pose(world->physics, it->body);
    dvec3 travel = dvec3_sub(now.pose.position, before.position);
    dvec3 turn = turn_between(before.rotation, now.pose.rotation);
    double share = world->spare_time;
    return with_looks(it, (shove_pose){dvec3_add_scaled(before.position, travel, share),
                                       dquat_mul(turn_from_vector(dvec3_scale(turn, share)), before.rotation)});
}

shove_pose shove_interpolated_pose(shove_world *world, shove_id id) {
    const object *it = find_or_report(world, id);
    shove_pose offset = POSE_IDENTITY;
    if (it && has_body(it))
        return interpolated(world, it);
    const object *carrier = it ? last_carrier(world, it, &offset) : NULL;
    return carrier ? pose_mul(interpolated(world, carrier), offset) : offset;
}

const shove_shape *shove_collider(shove_world *world, shove_id id, shove_pose *pose) {
    const object *it = find_or_report(world, id);
    if (pose)
        *pose = it ? object_frame(world, it) : POSE_IDENTITY;
    return it ? it->collider : NULL;
}
