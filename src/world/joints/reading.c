/* What can be read of a joint. */
#include "world/ids.h"
#include "world/joints/joints.h"
#include <string.h>

void joint_describe(const joint *it, shove_joint_def *def) {
    settings_unpack(SHOVE_KIND_JOINT, &it->settings, def);
    def->name = it->entry.name;
    def->frame_a = it->frames[0];
    def->frame_b = it->frames[1];
    def->winding = it->winding;
    if (def->type == SHOVE_DISTANCE)
        def->length = it->start_length;
}

shove_value joint_get(const shove_world *world, const joint *it, const shove_field *field) {
    shove_joint_def def;
    joint_describe(it, &def);
    shove_pose on_a = pose_mul(joint_end_frame(world, it, 0), it->frames[0]);
    def.anchor = on_a.position;
    def.anchor_b = pose_point(joint_end_frame(world, it, 1), it->frames[1].position);
    def.axis = dquat_rotate(on_a.rotation, (dvec3){1, 0, 0});
    def.up = dquat_rotate(on_a.rotation, DVEC3_UP);
    return shove_field_read(field, &def);
}

shove_status shove_describe_joint(shove_world *world, shove_id id, shove_joint_def *def) {
    const joint *it = world_lookup(world, SHOVE_KIND_JOINT, id);
    if (!it)
        return world_finish(world, SHOVE_NOT_FOUND);
    if (!check_given(def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    joint_describe(it, def);
    return SHOVE_OK;
}

shove_id shove_next_joint(const shove_world *world, shove_id object_id, shove_id previous) {
    const object *end = registry_find(&world->objects, object_id);
    const joint *last = registry_find(&world->joints, previous);
    if (!end || (previous && !(last && (last->ends[0] == id_slot(object_id) || last->ends[1] == id_slot(object_id)))))
        return SHOVE_NO_ID;
    const joint *next = joint_after(world, end, last);
    return next ? id_of_joint(world, next) : SHOVE_NO_ID;
}

shove_status shove_joint_load(shove_world *world, shove_id id, shove_vec3 *force, shove_vec3 *torque) {
    const joint *it = world_lookup(world, SHOVE_KIND_JOINT, id);
    dvec3 linear = DVEC3_ZERO, angular = DVEC3_ZERO;
    if (it && it->constraint != NO_CONSTRAINT)
        world->backend->constraint_load(world->physics, it->constraint, &linear, &angular);
    if (force)
        *force = linear;
    if (torque)
        *torque = angular;
    return world_finish(world, it ? SHOVE_OK : SHOVE_NOT_FOUND);
}

shove_status shove_joint_frames(shove_world *world, shove_id id, shove_pose *on_a, shove_pose *on_b) {
    const joint *it = world_lookup(world, SHOVE_KIND_JOINT, id);
    if (on_a)
        *on_a = it ? pose_mul(joint_end_frame(world, it, 0), it->frames[0]) : POSE_IDENTITY;
    if (on_b)
        *on_b = it ? pose_mul(joint_end_frame(world, it, 1), it->frames[1]) : POSE_IDENTITY;
    return world_finish(world, it ? SHOVE_OK : SHOVE_NOT_FOUND);
}
