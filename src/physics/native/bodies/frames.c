#include "physics/native/bodies/frames.h"

#include "physics/native/bodies/roles.h"

static shove_pose own_frame(const native *self, uint32_t id) {
    return (shove_pose){self->bodies.items[id].origin, dquat_from(self->poses.items[id].turn)};
}

/* The rotation is rounded as a body's own is, so that making the member current changes nothing. */
static shove_pose moving_frame(const native *self, uint32_t id, shove_pose composite) {
    linear_map axes = linear_from_rotation(composite.rotation);
    shove_pose local = member_local_pose(self, id);
    dquat turn = dquat_unit(dquat_mul(composite.rotation, local.rotation));
    volatile quat rounded = quat_from(turn); /* see `split_coordinate` */
    return (shove_pose){dvec3_add(composite.position, linear_apply(&axes, local.position)), dquat_from(rounded)};
}

shove_pose body_frame(const native *self, uint32_t id) {
    return follows_composite(self, id) ? moving_frame(self, id, own_frame(self, solver_body(self, id)))
                                       : own_frame(self, id);
}

shove_pose body_previous_frame(const native *self, uint32_t id) {
    uint32_t holder = solver_body(self, id);
    const body *read = &self->bodies.items[holder];
    if (!read->moved_in_step || read->moved_in_step != self->step)
        return body_frame(self, id);
    shove_pose previous = {read->previous_origin, dquat_from(read->previous_turn)};
    return holder == id ? previous : moving_frame(self, id, previous);
}

shove_pose joint_frame(const native *self, uint32_t id, uint32_t end) {
    const joint *it = &self->joints.items[id];
    return pose_mul(body_frame(self, joint_body(self, id, end)),
                    (shove_pose){dvec3_from(end ? it->origin_b : it->origin_a), dquat_from(it->turns[end])});
}

static void own_velocities(const native *self, uint32_t id, vec3 *velocity, vec3 *spin) {
    const body *read = &self->bodies.items[id];
    bool kept = read->stopped || is_member(read);
    *velocity = kept ? read->kept_velocity : self->poses.items[id].velocity;
    *spin = kept ? read->kept_spin : self->poses.items[id].spin;
}

void body_velocities(const native *self, uint32_t id, vec3 *velocity, vec3 *spin) {
    uint32_t holder = follows_composite(self, id) ? solver_body(self, id) : id;
    own_velocities(self, holder, velocity, spin);
    if (holder == id)
        return;
    dvec3 center = pose_point(member_local_pose(self, id), dvec3_from(self->masses.items[id].center));
    vec3 arm = vec3_from(dvec3_sub(center, dvec3_from(self->masses.items[holder].center)));
    *velocity = vec3_add(*velocity, vec3_cross(*spin, quat_rotate(self->poses.items[holder].turn, arm)));
}
