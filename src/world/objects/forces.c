/* Forces, torques and impulses from the caller. */
#include "world/ids.h"
#include "world/objects/body.h"
#include "world/objects/pose.h"
#include "world/objects/mobility.h"

typedef struct load {
    const char *name;
    bool instant; /* an impulse, not a force */
    dvec3 linear, angular;
    const dvec3 *point; /* where `linear` acts; null for the centre of mass */
} load;

static shove_status apply(shove_world *world, shove_id id, load given) {
    object *it = object_lookup(world, id);
    if (!it || !check_vector(world, given.name, given.linear, SHOVE_MAX_FORCE) ||
        !check_vector(world, given.name, given.angular, SHOVE_MAX_FORCE) ||
        (given.point && !check_vector(world, "point", *given.point, SHOVE_MAX_POSITION)))
        return world->status;
    if (it->motion != SHOVE_MOTION_DYNAMIC)
        return SHOVE_OK;
    if (handler_of(it->mobility)->upright)
        given.angular = DVEC3_ZERO;
    else if (given.point)
        given.angular =
            dvec3_cross(dvec3_sub(*given.point, pose_point(object_frame(world, it), it->center)), given.linear);
    if (dvec3_length(given.linear) > (given.instant ? SHOVE_MAX_SPEED : MOST_ACCELERATION) * it->mass ||
        dvec3_length(given.angular) > (given.instant ? MOST_SPIN_CHANGE : MOST_ANGULAR_ACCELERATION) * it->least_moment)
        return world_fail(world, SHOVE_INVALID, "\"%s\" is too large for a mass of %g kg", given.name, it->mass);
    (given.instant ? world->backend->add_impulse : world->backend->add_force)(world->physics, it->body, given.linear,
                                                                              given.angular);
    object_note_disturbed(it);
    return SHOVE_OK;
}

static shove_status add_load(shove_world *world, shove_id id, load given) {
    return world_finish_for(world, id, apply(world, id, given));
}

shove_status shove_add_force(shove_world *world, shove_id id, shove_vec3 force) {
    return add_load(world, id, (load){"force", .linear = force});
}

shove_status shove_add_force_at(shove_world *world, shove_id id, shove_vec3 force, shove_vec3 point) {
    return add_load(world, id, (load){"force", .linear = force, .point = &point});
}

shove_status shove_add_torque(shove_world *world, shove_id id, shove_vec3 torque) {
    return add_load(world, id, (load){"torque", .angular = torque});
}

shove_status shove_add_impulse(shove_world *world, shove_id id, shove_vec3 impulse) {
    return add_load(world, id, (load){"impulse", true, .linear = impulse});
}

shove_status shove_add_impulse_at(shove_world *world, shove_id id, shove_vec3 impulse, shove_vec3 point) {
    return add_load(world, id, (load){"impulse", true, .linear = impulse, .point = &point});
}

shove_status shove_add_angular_impulse(shove_world *world, shove_id id, shove_vec3 angular_impulse) {
    return add_load(world, id, (load){"angular_impulse", true, .angular = angular_impulse});
}
