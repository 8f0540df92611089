/* A joint's rules, and its frames in the bodies that the solver moves. */
#ifndef SHOVE_NATIVE_JOINTS_JOINTS_H
#define SHOVE_NATIVE_JOINTS_JOINTS_H

#include "physics/native/state.h"

/* Reserves capacity for this many in all. */
bool joints_reserve(native *self, size_t count);
/* Sets the rules of a joint that is attached to its bodies, and wakes nothing. */
void joint_apply_def(native *self, uint32_t id, const shove_constraint_def *def);
bool joints_forbid_contact(const native *self, uint32_t a, uint32_t b);
/* Finds the bodies that the solver moves for the joint, and its frames in theirs. */
void joint_bind(native *self, uint32_t id);
/* Call when a body's mass or composite has changed. */
void joints_bind_all(native *self, uint32_t body_id);
void joint_list_active(native *self, uint32_t id);
/* In rad/s: of its fastest spring that has under half the critical damping; 0 if it has none. */
float joint_ring_rate(const native *self, const link_ends *joined);

static inline void joint_forget_gains(joint *it, uint32_t end) {
    it->gains[end][0] = it->gains[end][1] = 0;
    it->references[end][0] = it->references[end][1] = (vec3){0, 0, 0};
}

/* One bit for each kind of row that the axis has. A lock is a lower limit that holds both ways. */
uint32_t joint_axis_slots(const joint_axis *axis);

/* What it shares with its peers may have changed. A joint that is alone stays so until another is bound. */
static inline void joint_unmatch(joint_summary *summary) {
    if (summary->traits & JOINT_HAS_PEERS)
        summary->traits &= ~(uint32_t)JOINT_MATCHED;
}

/* The greater of its force and torque over its strength for that. */
static inline double load_ratio(const joint *it, double force, double torque) {
    return greater(it->break_force > 0 ? force / it->break_force : 0,
                   it->break_torque > 0 ? torque / it->break_torque : 0);
}

#endif
