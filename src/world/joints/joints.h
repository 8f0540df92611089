/* Joints, each of which is one of the back end's constraints while both its ends have bodies. */
#ifndef SHOVE_WORLD_JOINTS_JOINTS_H
#define SHOVE_WORLD_JOINTS_JOINTS_H

#include "world/errors.h"

/* Refuses what is in range for the table but not for this type of joint. */
shove_status joint_check(shove_world *world, const shove_joint_def *def);
/* Names what is allowed, but is probably a slip. */
void joint_warn(shove_world *world, const joint *it, const shove_joint_def *def);
/* The rules for the frames. The tag and the bodies are left to the caller. */
shove_constraint_def joint_rules(const joint *it, const shove_joint_def *def);

/* The whole constraint, with the bodies that the joint's ends now have. */
shove_constraint_def joint_constraint(const shove_world *world, const joint *it);
/* What the frame at one end, 0 for a and 1 for b, is measured from. */
shove_pose joint_end_frame(const shove_world *world, const joint *it, int end);
/* The descriptor that would make it again. */
void joint_describe(const joint *it, shove_joint_def *def);
/* A field for `shove_get`, which also has the anchors and axes, as they now lie. */
shove_value joint_get(const shove_world *world, const joint *it, const shove_field *field);
/* The ends and frames that the joint would have. Each field is already in its range. */
shove_status joint_plan(shove_world *world, const shove_joint_def *def, joint *planned);
/* `shove_join`, without telling the host of a failure. */
shove_status joint_add(shove_world *world, const shove_joint_def *given, shove_id *id);
/* Gives the joint these frames and this start length. */
void joint_reframe(shove_world *world, joint *it, const shove_pose frames[2], double length);
/* Moves one end to another object, or to the world for null, and leaves its frame where it is in the world. */
shove_status joint_move_end(shove_world *world, joint *it, int end, object *to);
shove_status joint_set(shove_world *world, joint *it, const shove_field *field, const shove_value *value);
void joint_remove(shove_world *world, joint *it);

/* For an object that has just been given a body, and one that is about to lose it. */
shove_status joints_engage(shove_world *world, const object *end);
void joints_disengage(shove_world *world, const object *end);
/* Scales, then turns, the frames of its joints within the object. */
void joints_move_frames(shove_world *world, const object *end, dquat turn, dvec3 scale);

/* Goes through an object's joints: start with null. */
joint *joint_after(const shove_world *world, const object *end, const joint *previous);

#endif
