#include "world/objects/forces.h"

#include "world/ids.h"
#include "world/objects/body.h"
#include "world/objects/mobility.h"
#include "world/objects/pose.h"

bool check_load(shove_world *world, const applied_load *given) {
    return check_vector(world, given->name, given->linear, SHOVE_MAX_FORCE) &&
           check_vector(world, given->name, given->angular, SHOVE_MAX_FORCE) &&
           (!given->point || check_vector(world, "point", *given->point, SHOVE_MAX_POSITION));
}

dvec3 load_moment(const shove_world *world, const object *it, const applied_load *given) {
    if (!given->point)
        return given->angular;
    return dvec3_cross(dvec3_sub(*given->point, pose_point(object_frame(world, it), it->center)), given->linear);
}

shove_status object_add_load(shove_world *world, object *it, const applied_load *given) {
    if (it->motion != SHOVE_MOTION_DYNAMIC)
        return SHOVE_OK;
    dvec3 angular = handler_of(it->mobility)->upright ? DVEC3_ZERO : load_moment(world, it, given);
    if (dvec3_length(given->linear) > (given->instant ? SHOVE_MAX_SPEED : MOST_ACCELERATION) * it->mass ||
        dvec3_length(angular) > (given->instant ? MOST_SPIN_CHANGE : MOST_ANGULAR_ACCELERATION) * it->least_moment)
        return world_fail(world, SHOVE_INVALID, "\"%s\" is too large for a mass of %g kg", given->name, it->mass);
    (given->instant ? world->backend->add_impulse : world->backend->add_force)(world->physics, it->body, given->linear,
                                                                               angular);
    object_note_disturbed(it);
    return SHOVE_OK;
}

static shove_status add_load(shove_world *world, shove_id id, applied_load given) {
    object *it = object_lookup(world, id);
    return world_finish_for(world, id,
                            it && check_load(world, &given) ? object_add_load(world, it, &given) : world->status);
}

shove_status shove_add_force(shove_world *world, shove_id id, shove_vec3 force) {
    return add_load(world, id, (applied_load){"force", .linear = force});
}

shove_status shove_add_force_at(shove_world *world, shove_id id, shove_vec3 force, shove_vec3 point) {
    return add_load(world, id, (applied_load){"force", .linear = force, .point = &point});
}

shove_status shove_add_torque(shove_world *world, shove_id id, shove_vec3 torque) {
    return add_load(world, id, (applied_load){"torque", .angular = torque});
}

shove_status shove_add_impulse(shove_world *world, shove_id id, shove_vec3 impulse) {
    return add_load(world, id, (applied_load){"impulse", true, .linear = impulse});
}

shove_status shove_add_impulse_at(shove_world *world, shove_id id, shove_vec3 impulse, shove_vec3 point) {
    return add_load(world, id, (applied_load){"impulse", true, .linear = impulse, .point = &point});
}

shove_status shove_add_angular_impulse(shove_world *world, shove_id id, shove_vec3 angular_impulse) {
    return add_load(world, id, (applied_load){"angular_impulse", true, .angular = angular_impulse});
}
