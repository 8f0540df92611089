#include "physics/native/assembly/composite.h"

#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/inertia.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/broad/parts.h"

placed_mass member_mass_at(const native *self, uint32_t id, shove_pose pose) {
    const body_mass *mass = &self->masses.items[id];
    placed_mass placed = {self->efforts.items[id].mass, pose.position, inertia_tensor(mass)};
    if (pose.rotation.x == 0 && pose.rotation.y == 0 && pose.rotation.z == 0) {
        placed.center = dvec3_add(placed.center, dvec3_from(mass->center));
        return placed;
    }
    linear_map axes = linear_from_rotation(pose.rotation);
    placed.center = dvec3_add(placed.center, linear_apply(&axes, dvec3_from(mass->center)));
    placed.inertia = rotated_inertia(&placed.inertia, &axes);
    return placed;
}

placed_mass member_mass(const native *self, uint32_t id) {
    placed_mass placed = member_mass_at(self, id, member_local_pose(self, id));
    placed.center = dvec3_sub(placed.center, dvec3_from(self->masses.items[assembly_of(self, id)->composite].center));
    return placed;
}

/* The composite has every member's locks, the lowest of their top speeds, and the mean of their gravities. */
static void sum_members(native *self, const assembly *it) {
    body_mass *whole = &self->masses.items[it->composite];
    double total = 0, weight = 0;
    dvec3 moment = {0, 0, 0};
    for (uint32_t id = it->first_member; id; id = self->member_edges.items[id].next) {
        const body_mass *own = &self->masses.items[id];
        double mass = self->efforts.items[id].mass;
        total += mass;
        weight += mass * own->gravity_scale;
        moment = dvec3_add_scaled(moment, pose_point(member_local_pose(self, id), dvec3_from(own->center)), mass);
        whole->locked |= own->locked;
        if (own->max_speed > 0 && (whole->max_speed == 0 || own->max_speed < whole->max_speed))
            whole->max_speed = own->max_speed;
        self->bodies.items[it->composite].never_sleeps |= self->bodies.items[id].never_sleeps;
    }
    whole->inverse_mass = (float)(1 / total);
    whole->gravity_scale = (float)(weight / total);
    whole->center = vec3_from(dvec3_scale(moment, 1 / total));
    self->efforts.items[it->composite].mass = (float)total;
}

void composite_find_mass(native *self, const assembly *it) {
    body *composite = &self->bodies.items[it->composite];
    body_mass *whole = &self->masses.items[it->composite];
    composite->tag = self->bodies.items[it->first_member].tag;
    composite->account = self->bodies.items[it->first_member].account;
    sum_members(self, it);
    linear_map sum = {.x.x = 0};
    FOR_EACH_MEMBER (id, self, it) {
        placed_mass placed = member_mass(self, id);
        add_scaled_map(&sum, &placed.inertia, 1);
        add_point_inertia(&sum, placed.mass, placed.center);
        whole->radius = maxf(whole->radius, (float)dvec3_length(placed.center) + self->masses.items[id].radius);
    }
    const double tensor[3][3] = {{sum.x.x, sum.x.y, sum.x.z}, {sum.y.x, sum.y.y, sum.y.z}, {sum.z.x, sum.z.y, sum.z.z}};
    body_set_inertia(whole, tensor);
    self->efforts.items[it->composite].radius = whole->radius;
    self->efforts.items[it->composite].many_parts = true;
}

/* The sums are of what the members have beyond the root's velocity, so that one that they all share is kept exactly. */
void composite_take_momentum(native *self, const assembly *it) {
    const body_mass *whole = &self->masses.items[it->composite];
    quat turn = self->poses.items[it->composite].turn;
    linear_map axes = linear_from_rotation(dquat_from(turn));
    vec3 shared, velocity, spin;
    body_velocities(self, it->first_member, &shared, &spin);
    dvec3 momentum = {0, 0, 0}, moment = {0, 0, 0};
    FOR_EACH_MEMBER (id, self, it) {
        placed_mass placed = member_mass(self, id);
        body_velocities(self, id, &velocity, &spin);
        dvec3 own = dvec3_scale(dvec3_sub(dvec3_from(velocity), dvec3_from(shared)), placed.mass);
        momentum = dvec3_add(momentum, own);
        moment = dvec3_add(moment, dvec3_cross(placed.center, linear_apply_transposed(&axes, own)));
        moment = dvec3_add(moment, linear_apply(&placed.inertia, linear_apply_transposed(&axes, dvec3_from(spin))));
    }
    body_store_velocity(self, it->composite, dvec3_add_scaled(dvec3_from(shared), momentum, whole->inverse_mass),
                        spin_from_impulse(whole, turn, linear_apply(&axes, moment)));
}

void composite_add(native *self, uint32_t index) {
    assembly *it = &self->assemblies.items[index];
    shove_pose frame = body_frame(self, it->first_member);
    linear_map axes = linear_from_rotation(frame.rotation);
    body_add_bare(self, frame, &it->composite);
    body *composite = &self->bodies.items[it->composite];
    composite->motion = SHOVE_MOTION_DYNAMIC;
    composite->role = ROLE_COMPOSITE;
    composite->assembly = index;
    composite->stopped = it->stopped_count > 0;
    FOR_EACH_MEMBER (id, self, it) {
        shove_pose own = body_frame(self, id);
        self->members.items[id].offset = linear_apply_transposed(&axes, dvec3_sub(own.position, frame.position));
        self->members.items[id].turn = quat_from(dquat_unit(dquat_mul(dquat_conjugate(frame.rotation), own.rotation)));
    }
    it->has_current = true;
    composite_find_mass(self, it);
    body_place(self, it->composite, frame.position, quat_from(frame.rotation));
    composite_take_momentum(self, it);
    body_effort *effort = &self->efforts.items[it->composite];
    effort->speed = effort->velocity_change;
    effort->velocity_change = 0;
    self->memories.items[it->composite] = self->memories.items[it->first_member];
    parts_lay_out(self, it->composite);
}
