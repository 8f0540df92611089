/* Joints: making, changing and breaking them. */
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
/* Call when a body's centre of mass has moved within it. */
void joints_follow_center(native *self, uint32_t body_id);
void joint_list_active(native *self, uint32_t id);
/* Fills the plan's joint links. False when out of memory. */
bool joints_link(native *self);
/* In rad/s: of its fastest spring that has under half the critical damping; 0 if it has none. */
float joint_ring_rate(const native *self, const link_ends *joined);
/* Tells of the wound joints that have turned far. False when out of memory. */
bool joints_report(native *self);
/* Breaks the joints that carried too much in this step, with an event for each. False when out of memory. */
bool joints_break(native *self);

/* Joints of one sort have about the same work, so they share batches. */
enum { SORT_BARE_PIN, SORT_PIN_AND_ROW, SORT_PIN_AND_ROWS, SORT_LOOSE };

#endif
