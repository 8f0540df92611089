#include "world/debug/blend.h"

#include "world/objects/mobility.h"

static shove_pose between(shove_pose from, shove_pose to, double blend) {
    dquat a = from.rotation, b = to.rotation;
    double rest = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? blend - 1 : 1 - blend;
    return (shove_pose){dvec3_add_scaled(from.position, dvec3_sub(to.position, from.position), blend),
                        dquat_unit((dquat){a.x * rest + b.x * blend, a.y * rest + b.y * blend, a.z * rest + b.z * blend,
                                           a.w * rest + b.w * blend})};
}

/* In the world, or on its carrier if it has no body. */
static shove_pose own_pose(const shove_world *world, const object *it, double blend) {
    if (!has_body(it))
        return (shove_pose){SETTING(it, dvec3, position), SETTING(it, dquat, rotation)};
    shove_body_state now;
    world->backend->get_state(world->physics, it->body, &now);
    if (blend < 1 && it->motion != SHOVE_MOTION_STATIC && !it->stopped)
        now.pose = between(world->backend->previous_pose(world->physics, it->body), now.pose, blend);
    if (handler_of(it->mobility)->upright)
        now.pose.rotation = SETTING(it, dquat, rotation);
    return now.pose;
}

shove_pose blended_pose(const shove_world *world, const object *it, double blend) {
    shove_pose pose = own_pose(world, it, blend);
    while (!has_body(it) && it->carrier) {
        it = object_at(world, it->carrier);
        pose = pose_mul(own_pose(world, it, blend), pose);
    }
    return pose;
}

shove_pose blended_frame(const shove_world *world, const object *it, double blend) {
    shove_pose pose = blended_pose(world, it, blend);
    if (handler_of(it->mobility)->upright)
        pose.rotation = DQUAT_IDENTITY;
    return pose;
}

shove_pose blended_joint_frame(const shove_world *world, const joint *it, int end, double blend) {
    uint32_t slot = it->ends[end];
    return slot ? pose_mul(blended_frame(world, object_at(world, slot), blend), it->frames[end]) : it->frames[end];
}
