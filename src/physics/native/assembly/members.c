#include "physics/native/assembly/members.h"

#include "physics/native/bodies.h"

#include <string.h>

bool body_can_fuse(const native *self, uint32_t id) {
    uint32_t locked = self->masses.items[id].locked;
    for (int axis = 0; axis < 3; axis++)
        if ((locked >> axis & 1) && (locked >> 3 | 1u << axis) != 7)
            return false;
    return self->bodies.items[id].motion == SHOVE_MOTION_DYNAMIC;
}

bool weld_can_fuse(const native *self, uint32_t a, uint32_t b) {
    bool fuses_a = body_can_fuse(self, a), fuses_b = body_can_fuse(self, b);
    return fuses_a ? fuses_b || self->bodies.items[b].motion == SHOVE_MOTION_STATIC
                   : fuses_b && self->bodies.items[a].motion == SHOVE_MOTION_STATIC;
}

static bool follows_composite(const native *self, uint32_t id) {
    return self->bodies.items[id].role == ROLE_MOVING && !self->members.items[id].current;
}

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

bool weld_is_closed(const native *self, uint32_t id) {
    shove_pose error = pose_relative(joint_frame(self, id, 0), joint_frame(self, id, 1));
    double radius = FULL_SIZE_RADIUS;
    for (uint32_t end = 0; end < 2; end++)
        if (body_can_fuse(self, joint_body(self, id, end)))
            radius = lesser(radius, self->masses.items[joint_body(self, id, end)].radius);
    return dvec3_length(error.position) <= FUSING_ANGLE * radius &&
           2 * dvec3_length((dvec3){error.rotation.x, error.rotation.y, error.rotation.z}) <= FUSING_ANGLE;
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

bool members_reserve(native *self, size_t count) {
    size_t old = self->members.count;
    if (count <= old)
        return true;
    if (!ARRAY_RESERVE(self->allocator, self->unsettled, count) ||
        !ARRAY_RESERVE(self->allocator, self->member_edges, count) ||
        !ARRAY_RESIZE(self->allocator, self->members, count))
        return false;
    memset(&self->members.items[old], 0, (count - old) * sizeof(member));
    memset(&self->member_edges.items[old], 0, (count - old) * sizeof(edge));
    return true;
}

void member_make_current(native *self, uint32_t id) {
    if (!follows_composite(self, id))
        return;
    body *it = &self->bodies.items[id];
    shove_pose frame = body_frame(self, id);
    body_velocities(self, id, &it->kept_velocity, &it->kept_spin);
    body_place(self, id, frame.position, quat_from(frame.rotation));
    self->members.items[id].current = assembly_of(self, id)->has_current = true;
}

/* A dirty composite is awake, with all its pairs and proxies active, so it needs no list of them but its TREE_BOX. */
static void make_dirty(native *self, assembly *it) {
    if (it->dirty)
        return;
    it->dirty = true;
    if (!it->composite)
        return;
    body_changed(self, it->composite);
    uint32_t *first = &self->bodies.items[it->composite].first_proxy;
    *(is_tree_box(self, *first) ? &self->parts.items[*first].next : first) = 0;
}

void member_unsettle(native *self, uint32_t id) {
    if (!self->members.items[id].unsettled)
        self->unsettled.items[self->unsettled.count++] = id;
    self->members.items[id].unsettled = true;
    if (self->bodies.items[id].assembly)
        make_dirty(self, assembly_of(self, id));
}

void member_loosen(native *self, uint32_t id) {
    body *it = &self->bodies.items[id];
    if (!is_member(it))
        return;
    member_unsettle(self, id);
    member_make_current(self, id);
    bool moving = it->role == ROLE_MOVING;
    if (moving) {
        shove_pose previous = body_previous_frame(self, id);
        it->previous_origin = previous.position;
        it->previous_turn = quat_from(previous.rotation);
        it->moved_in_step = self->step;
    }
    it->role = ROLE_LOOSE;
    if (moving)
        parts_lay_out(self, id);
}

void welds_review(native *self, uint32_t id, bool placed) {
    FOR_EACH_JOINT_EDGE (at, self, id)
        if (self->joints.items[at / 2].weld) {
            member_unsettle(self, id);
            self->members.items[id].placed |= placed;
            return;
        }
}

void member_remove(native *self, uint32_t id) {
    body *it = &self->bodies.items[id];
    if (id < self->members.count)
        self->members.items[id] = (member){.unsettled = self->members.items[id].unsettled};
    if (!is_member(it))
        return;
    assembly *whole = assembly_of(self, id);
    make_dirty(self, whole);
    edge_detach(self->member_edges.items, &whole->first_member, id);
    whole->member_count--;
    whole->stopped_count -= it->stopped;
    if (whole->first_member)
        member_unsettle(self, whole->first_member);
    else
        assembly_free(self, it->assembly);
    it->role = ROLE_LONE;
    it->assembly = 0;
}

void assembly_free(native *self, uint32_t index) {
    assembly *it = &self->assemblies.items[index];
    if (it->composite) {
        parts_drop_tree(self, it->composite);
        self->bodies.items[it->composite].first_proxy = 0;
        body_free(self, it->composite);
    }
    self->fragile_assemblies -= assembly_is_fragile(it);
    *it = (assembly){.stirred = it->stirred, .suspect = it->suspect};
    self->free_assemblies.items[self->free_assemblies.count++] = index;
}

void assembly_stir(native *self, uint32_t index) {
    if (!index || self->assemblies.items[index].stirred)
        return;
    self->assemblies.items[index].stirred = true;
    self->stirred.items[self->stirred.count++] = index;
}
