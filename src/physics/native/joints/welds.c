#include "physics/native/joints/welds.h"

#include "physics/native/bodies/frames.h"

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

bool weld_is_closed(const native *self, uint32_t id) {
    shove_pose error = pose_relative(joint_frame(self, id, 0), joint_frame(self, id, 1));
    double radius = FULL_SIZE_RADIUS;
    for (uint32_t end = 0; end < 2; end++)
        if (body_can_fuse(self, joint_body(self, id, end)))
            radius = lesser(radius, self->masses.items[joint_body(self, id, end)].radius);
    return dvec3_length(error.position) <= FUSING_ANGLE * radius &&
           2 * dvec3_length((dvec3){error.rotation.x, error.rotation.y, error.rotation.z}) <= FUSING_ANGLE;
}
