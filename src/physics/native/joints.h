/* Joints: making and changing them. */
#ifndef SHOVE_NATIVE_JOINTS_H
#define SHOVE_NATIVE_JOINTS_H

#include "physics/native/native.h"

shove_status native_add_constraint(void *backend, const shove_constraint_def *def, shove_constraint *id);
void native_redefine_constraint(void *backend, shove_constraint id, const shove_constraint_def *def);
void native_remove_constraint(void *backend, shove_constraint id);
void native_constraint_load(const void *backend, shove_constraint id, shove_vec3 *force, shove_vec3 *torque);

/* Room for this many in all. */
bool joints_reserve(native *self, size_t count);
/* Sets the rules of a joint that is attached to its bodies, and wakes nothing. */
void joint_apply_def(native *self, uint32_t id, const shove_constraint_def *def);
bool joints_forbid_contact(const native *self, uint32_t a, uint32_t b);
/* Finds the bodies that the solver moves for the joint, and its frames in theirs. */
void joint_seat(native *self, uint32_t id);
/* Call when a body's mass or composite has changed. */
void joints_seat_all(native *self, uint32_t body_id);
void joint_list_active(native *self, uint32_t id);
/* Fills the plan's joint links. False when out of memory. */
bool joints_link(native *self);
/* In rad/s: of its fastest spring that has under half the critical damping; 0 if it has none. */
float joint_ring_rate(const native *self, const link_ends *joined);
/* Call once a step is over. Tells of the wound joints that have turned far, and unsettles the welds that have closed.
 * False when out of memory. */
bool joints_review(native *self);
/* For the rest of the step, it only resists motion, with up to this force and torque on b in world axes. */
void joint_make_brake(native *self, uint32_t id, dvec3 force, dvec3 torque);

/* Joints of one sort have about the same work, so they share batches. */
enum { SORT_BARE_PIN, SORT_PIN_AND_ROW, SORT_PIN_AND_ROWS, SORT_LOOSE };

static inline void joint_forget_gains(joint *it, uint32_t end) {
    it->gains[end][0] = it->gains[end][1] = 0;
    it->references[end][0] = it->references[end][1] = (vec3){0, 0, 0};
}

#endif
