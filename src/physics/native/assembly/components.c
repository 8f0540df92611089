#include "physics/native/assembly/components.h"

#include <string.h>

#include "physics/native/assembly/members.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/joints/welds.h"

/* In a member's `mark`. */
enum { UNSEEN, FOUND, LAID };

static uint32_t far_body(const native *self, uint32_t at) { return self->joint_edges.items[at ^ 1].body; }

static void drop_removed(native *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->unsettled.count; i++) {
        uint32_t id = self->unsettled.items[kept] = self->unsettled.items[i];
        kept += self->members.items[id].unsettled = self->bodies.items[id].live;
    }
    self->unsettled.count = kept;
}

void components_gather(native *self) {
    drop_removed(self);
    for (uint32_t i = 0; i < self->unsettled.count; i++) {
        uint32_t id = self->unsettled.items[i];
        assembly *old = is_member(&self->bodies.items[id]) ? assembly_of(self, id) : NULL;
        if (old && !old->successor) {
            old->successor = UINT32_MAX;
            FOR_EACH_MEMBER (peer, self, old)
                member_unsettle(self, peer);
        }
        FOR_EACH_JOINT_EDGE (at, self, id) {
            uint32_t other = far_body(self, at);
            if (self->joints.items[at / 2].weld && !self->members.items[other].unsettled &&
                (is_member(&self->bodies.items[other]) || body_can_fuse(self, other)))
                member_unsettle(self, other);
        }
    }
}

/* Moves the body at this end of a weld to where the other end puts it. Returns whether that was elsewhere. */
static bool snap(native *self, uint32_t at) {
    const joint *weld = &self->joints.items[at / 2];
    uint32_t id = self->joint_edges.items[at].body;
    shove_pose own = {dvec3_from(at % 2 ? weld->origin_b : weld->origin_a),
                      dquat_unit(dquat_from(weld->turns[at % 2]))};
    shove_pose wanted =
        pose_mul(joint_frame(self, at / 2, at % 2 == 0), pose_relative(own, (shove_pose){.rotation.w = 1}));
    shove_pose error = pose_relative(body_frame(self, id), wanted);
    double size = self->masses.items[id].radius + vec3_length(weld->origin_a) + vec3_length(weld->origin_b);
    if (dvec3_length(error.position) <= SNAPPING_ANGLE * size &&
        2 * dvec3_length((dvec3){error.rotation.x, error.rotation.y, error.rotation.z}) <= SNAPPING_ANGLE)
        return false;
    body_place(self, id, wanted.position, quat_from(dquat_unit(wanted.rotation)));
    return true;
}

static void take_motion(native *self, uint32_t id, uint32_t leader) {
    vec3 velocity, spin;
    body_velocities(self, leader, &velocity, &spin);
    dvec3 arm = dvec3_sub(pose_center(&self->poses.items[id]), pose_center(&self->poses.items[leader]));
    body_store_velocity(self, id, dvec3_add(dvec3_from(velocity), dvec3_cross(dvec3_from(spin), arm)),
                        dvec3_from(spin));
}

/* What was fused to a body that has been placed goes with it, and moves as it does, unless it was placed too. */
static void follow_placed(native *self) {
    index_array *queue = &self->welding.queue;
    queue->count = 0;
    for (uint32_t i = 0; i < self->unsettled.count; i++)
        if (self->members.items[self->unsettled.items[i]].placed)
            queue->items[queue->count++] = self->unsettled.items[i];
    for (uint32_t i = 0; i < queue->count; i++)
        FOR_EACH_JOINT_EDGE (at, self, queue->items[i]) {
            uint32_t other = far_body(self, at);
            if (!self->joints.items[at / 2].fused || self->members.items[other].placed || !body_can_fuse(self, other))
                continue;
            snap(self, at ^ 1);
            take_motion(self, other, queue->items[i]);
            self->members.items[other].placed = true;
            queue->items[queue->count++] = other;
        }
}

static void judge_weld(native *self, uint32_t id) {
    joint *weld = &self->joints.items[id];
    uint32_t a = joint_body(self, id, 0), b = joint_body(self, id, 1);
    bool was_fused = weld->fused,
         stands = was_fused && !self->members.items[a].placed && !self->members.items[b].placed;
    weld->fused = weld_can_fuse(self, a, b) && (stands || weld_is_closed(self, id));
    if (weld->fused == was_fused)
        return;
    memset(weld->row_forces, 0, sizeof weld->row_forces);
    self->joint_cores.items[id].forces = (joint_forces){.strain = 0};
    weld->load_step = 0;
}

static void judge_welds(native *self) {
    for (uint32_t i = 0; i < self->unsettled.count; i++)
        FOR_EACH_JOINT_EDGE (at, self, self->unsettled.items[i])
            if (self->joints.items[at / 2].weld && (at % 2 == 0 || !self->members.items[far_body(self, at)].unsettled))
                judge_weld(self, at / 2);
}

/* An old root counts for its whole assembly, so that it stays the root, and the manifolds keep their frame. */
static float root_weight(const native *self, uint32_t id) {
    const assembly *old = is_member(&self->bodies.items[id]) ? assembly_of(self, id) : NULL;
    return self->efforts.items[old && old->composite && old->first_member == id ? old->composite : id].mass;
}

static void enqueue(native *self, index_array *queue, uint32_t id, uint32_t mark) {
    self->members.items[id].mark = mark;
    queue->items[queue->count++] = id;
}

/* Appends the bodies from which the component is laid out to the order: those welded to the ground, or else its
 * root. */
static void find_roots(native *self, uint32_t start, component *found) {
    index_array *queue = &self->welding.queue;
    uint32_t root = start;
    queue->count = 0;
    enqueue(self, queue, start, FOUND);
    for (uint32_t i = 0; i < queue->count; i++) {
        uint32_t id = queue->items[i];
        root = root_weight(self, id) > root_weight(self, root) ? id : root;
        for (uint32_t at = body_can_fuse(self, id) ? self->bodies.items[id].first_joint : 0; at;
             at = self->joint_edges.items[at].next) {
            uint32_t other = far_body(self, at);
            if (!self->joints.items[at / 2].fused)
                continue;
            if (self->bodies.items[other].motion != SHOVE_MOTION_STATIC) {
                if (self->members.items[other].mark == UNSEEN)
                    enqueue(self, queue, other, FOUND);
            } else if (self->members.items[id].mark != LAID) {
                found->grounded = true;
                self->members.items[id].placed |= snap(self, at);
                enqueue(self, &self->welding.order, id, LAID);
            }
        }
    }
    found->count = queue->count;
    if (!found->grounded)
        enqueue(self, &self->welding.order, root, LAID);
}

static void lay_out(native *self, const component *found) {
    index_array *order = &self->welding.order;
    for (uint32_t i = found->first; order->count < found->first + found->count; i++)
        FOR_EACH_JOINT_EDGE (at, self, order->items[i]) {
            uint32_t other = far_body(self, at);
            if (self->joints.items[at / 2].fused && self->members.items[other].mark == FOUND) {
                self->members.items[other].placed |= snap(self, at ^ 1);
                enqueue(self, order, other, LAID);
            }
        }
}

void components_find(native *self) {
    assembly_scratch *scratch = &self->welding;
    follow_placed(self);
    judge_welds(self);
    scratch->order.count = scratch->components.count = 0;
    for (uint32_t i = 0; i < self->unsettled.count; i++) {
        uint32_t id = self->unsettled.items[i];
        if (self->members.items[id].mark != UNSEEN || !(is_member(&self->bodies.items[id]) || body_can_fuse(self, id)))
            continue;
        component *found = &scratch->components.items[scratch->components.count++];
        *found = (component){.first = scratch->order.count};
        find_roots(self, id, found);
        lay_out(self, found);
    }
    for (uint32_t i = 0; i < scratch->order.count; i++)
        self->members.items[scratch->order.items[i]].mark = UNSEEN;
}
