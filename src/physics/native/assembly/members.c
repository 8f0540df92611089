#include "physics/native/assembly/members.h"

#include <string.h>

#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/broad/parts.h"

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

void joint_unsettle_ends(native *self, uint32_t id) {
    for (uint32_t end = 0; end < 2; end++) {
        const body *holder = &self->bodies.items[joint_body(self, id, end)];
        if (holder->motion == SHOVE_MOTION_DYNAMIC || is_member(holder))
            member_unsettle(self, joint_body(self, id, end));
    }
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
    *it = (assembly){.perturbed = it->perturbed, .candidate = it->candidate};
    self->free_assemblies.items[self->free_assemblies.count++] = index;
}

void assembly_perturb(native *self, uint32_t index) {
    if (!index || self->assemblies.items[index].perturbed)
        return;
    self->assemblies.items[index].perturbed = true;
    self->perturbed.items[self->perturbed.count++] = index;
}
