#include "physics/native/entry/motion.h"

#include "physics/native/assembly/members.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"

void native_get_state(const void *backend, shove_body id, shove_body_state *state) {
    shove_pose pose = body_frame(backend, id);
    vec3 velocity, spin, zero = {0, 0, 0};
    body_velocities(backend, id, &velocity, &spin);
    /* Adding zero turns -0 into 0: the sign of a zero is the one bit that may differ between vector widths. */
    dquat turn = {pose.rotation.x + 0.0, pose.rotation.y + 0.0, pose.rotation.z + 0.0, pose.rotation.w + 0.0};
    state->pose = (shove_pose){dvec3_add(pose.position, dvec3_from(zero)), turn};
    state->velocity = dvec3_from(vec3_add(velocity, zero));
    state->angular_velocity = dvec3_from(vec3_add(spin, zero));
}

shove_pose native_previous_pose(const void *backend, shove_body id) { return body_previous_frame(backend, id); }

void native_set_pose(void *backend, shove_body id, const shove_pose *pose) {
    native *self = backend;
    member_loosen(self, id);
    welds_review(self, id, true);
    self->bodies.items[id].moved_in_step = 0;
    body_place(self, id, pose->position, quat_from(pose->rotation));
    body_changed(self, id);
}

void native_set_velocity(void *backend, shove_body id, shove_vec3 velocity, shove_vec3 spin) {
    native *self = backend;
    member_make_current(self, id);
    body_write_velocity(self, id, velocity, spin);
    assembly_perturb(self, self->bodies.items[id].assembly);
    body_changed(self, id);
}

void native_add_force(void *backend, shove_body id, shove_vec3 force, shove_vec3 torque) {
    native *self = backend;
    const body *pushed = &self->bodies.items[id];
    if (pushed->motion != SHOVE_MOTION_DYNAMIC || pushed->stopped)
        return;
    body_mass *mass = &self->masses.items[id];
    mass->force = vec3_add(mass->force, vec3_from(force));
    mass->torque = vec3_add(mass->torque, vec3_from(torque));
    body_list_forced(self, id);
    assembly_perturb(self, pushed->assembly);
    body_changed(self, id);
}

/* A composite takes it at once, unless its welds may not pass it on, or its members' velocities are not its own. */
void native_add_impulse(void *backend, shove_body id, shove_vec3 impulse, shove_vec3 angular_impulse) {
    native *self = backend;
    const body *pushed = &self->bodies.items[id];
    if (pushed->motion != SHOVE_MOTION_DYNAMIC)
        return;
    const assembly *whole = pushed->role == ROLE_MOVING ? assembly_of(self, id) : NULL;
    if (whole && !whole->dirty && !whole->has_current && !assembly_is_fragile(whole)) {
        member *noted = &self->members.items[id];
        dvec3 center = pose_point(body_frame(self, id), dvec3_from(self->masses.items[id].center));
        dvec3 arm = dvec3_sub(center, pose_center(&self->poses.items[whole->composite]));
        body_apply_impulse(self, whole->composite, impulse, dvec3_add(angular_impulse, dvec3_cross(arm, impulse)));
        noted->impulse = stored_forces(dvec3_add(dvec3_from(noted->impulse), impulse));
        noted->angular_impulse = stored_forces(dvec3_add(dvec3_from(noted->angular_impulse), angular_impulse));
    } else {
        member_make_current(self, id);
        body_apply_impulse(self, id, impulse, angular_impulse);
    }
    assembly_perturb(self, pushed->assembly);
    body_changed(self, id);
}

/* A grounded member is as still as a sleeper, and costs as little. */
bool native_is_asleep(const void *backend, shove_body id) {
    const native *self = backend;
    const body *read = &self->bodies.items[solver_body(self, id)];
    return read->role == ROLE_GROUNDED ? self->def.sleep && !read->never_sleeps : read->asleep;
}

void native_wake(void *backend, shove_body id) { body_changed(backend, id); }

/* A stopped member is immovable, and so stops its whole assembly. */
void native_set_stopped(void *backend, shove_body id, bool stopped) {
    native *self = backend;
    body *changed = &self->bodies.items[id];
    if (!is_member(changed)) {
        body_set_stopped(self, id, stopped);
        return;
    }
    assembly *whole = assembly_of(self, id);
    whole->stopped_count += (uint32_t)stopped - changed->stopped;
    changed->stopped = stopped;
    if (whole->composite)
        body_set_stopped(self, whole->composite, whole->stopped_count > 0);
    if (!stopped && whole->has_current)
        assembly_perturb(self, changed->assembly);
}

void native_set_sleep(void *backend, bool allowed) {
    native *self = backend;
    self->def.sleep = allowed;
    for (uint32_t id = 1; !allowed && id < self->bodies.count; id++)
        body_wake(self, id);
}
