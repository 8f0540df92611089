/* Joints. Every coordinate is that of b relative to a, and is 0 where they stand when the joint is made. `shove_set`
 * changes limits, motors, springs and strengths while the world runs.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_JOINTS_H
#define SHOVE_JOINTS_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shove_joint_type {
    SHOVE_WELD,
    SHOVE_BALL,     /* cone, twist */
    SHOVE_HINGE,    /* turns about `axis`: limits, motor, spring */
    SHOVE_SLIDER,   /* slides along `axis`: limits, motor, spring */
    SHOVE_DISTANCE, /* from `anchor` to `anchor_b`: limits (lengths), motor, spring; with none of these, a rod */
    SHOVE_WHEEL,    /* b spins about `axis` (motor), rides along `up` (limits, spring) and steers about `up` */
    SHOVE_GENERIC,  /* linear, angular, cone; X is `axis` and Y is `up` */
} shove_joint_type;

typedef struct shove_range {
    double low, high; /* m or rad; equal values lock the coordinate */
} shove_range;

typedef struct shove_motor {
    double speed;     /* m/s or rad/s */
    double max_force; /* N or N m */
} shove_motor;

typedef struct shove_spring {
    double stiffness; /* N/m or N m/rad */
    double damping;   /* N s/m or N m s/rad */
    double target;    /* where it rests, measured from the start */
} shove_spring;

/* One coordinate of a generic joint; free by default. Set its members one by one: zeroed limits lock it. */
typedef struct shove_joint_axis {
    shove_range limits; /* optional */
    shove_motor motor;
    shove_spring spring;
} shove_joint_axis;

typedef struct shove_joint_def {
    const char *name;
    shove_joint_type type;
    shove_id a, b;       /* SHOVE_NO_ID: the world */
    shove_vec3 anchor;   /* in the world; optional: b's origin, or a's for a distance joint or when b is the world */
    shove_vec3 anchor_b; /* distance; optional: b's origin */
    shove_vec3 axis;     /* in the world; optional: +X for a wheel or generic joint, else +Y */
    shove_vec3 up;       /* optional: as near to +Y as `axis` allows */
    bool collide;
    double break_force, break_torque; /* N and N m; optional */
    shove_range limits;               /* optional */
    shove_motor motor;
    shove_spring spring;
    double cone;            /* rad, a half-angle about `axis`; optional */
    shove_range twist;      /* optional */
    double steering;        /* rad */
    double steering_torque; /* optional: the most that holds the steering */
    shove_joint_axis linear[3], angular[3];
    /* Optional, in place of `anchor`, `anchor_b`, `axis` and `up`: the joint's frames, each relative to its object's
     * collider (or to the world), whose X is the axis and whose Y is up. Coordinates are 0 where the two coincide. A
     * frame that is left out starts where the other is. */
    shove_pose frame_a, frame_b;
    double length; /* distance; optional: the length at the start, if it is not how far apart the ends now are */
    const char *owner, *paid_by;
    /* A spring gives stiffness * (target - x) + damping * (speed - v), up to its most; 0 is no limit. The vectors are a
     * generic joint's, for its X, Y and Z. */
    double spring_speed, spring_max_force;
    shove_vec3 linear_spring_speed, linear_spring_max_force;
    shove_vec3 angular_spring_speed, angular_spring_max_force;
    /* rad. A hinge whose limits or spring lie beyond a half turn counts its turns: its angle is the one within a half
     * turn of this. It follows the hinge, to within 1 rad. */
    double winding;
} shove_joint_def;

#define SHOVE_FREE_AXIS \
    { .limits = {SHOVE_UNSET, 0}, }
#define SHOVE_JOINT(...) \
    ((shove_joint_def){.anchor = {SHOVE_UNSET, 0, 0}, \
                       .anchor_b = {SHOVE_UNSET, 0, 0}, \
                       .axis = {SHOVE_UNSET, 0, 0}, \
                       .up = {SHOVE_UNSET, 0, 0}, \
                       .break_force = SHOVE_UNSET, \
                       .break_torque = SHOVE_UNSET, \
                       .limits = {SHOVE_UNSET, 0}, \
                       .cone = SHOVE_UNSET, \
                       .twist = {SHOVE_UNSET, 0}, \
                       .steering_torque = SHOVE_UNSET, \
                       .linear = {SHOVE_FREE_AXIS, SHOVE_FREE_AXIS, SHOVE_FREE_AXIS}, \
                       .angular = {SHOVE_FREE_AXIS, SHOVE_FREE_AXIS, SHOVE_FREE_AXIS}, \
                       .frame_a = {{SHOVE_UNSET, 0, 0}, {SHOVE_UNSET, 0, 0, 0}}, \
                       .frame_b = {{SHOVE_UNSET, 0, 0}, {SHOVE_UNSET, 0, 0, 0}}, \
                       .length = SHOVE_UNSET, \
                       __VA_ARGS__})
size_t shove_joint_def_init(shove_joint_def *def, size_t size); /* the macro's defaults */

/* Makes a joint; SHOVE_NO_ID on failure, as when `a` and `b` are the same. A joint rests while either of its objects
 * has no body. */
shove_id shove_join(shove_world *world, const shove_joint_def *def);

/* Fills an initialised descriptor so that it would make exactly this joint, wherever its objects then are. It gives the
 * frames and leaves out the anchors and axes, which `shove_get` reads as they now lie in the world. */
shove_status shove_describe_joint(shove_world *world, shove_id id, shove_joint_def *def);
/* Goes through an object's joints: start with SHOVE_NO_ID, which also ends them. */
shove_id shove_next_joint(const shove_world *world, shove_id object_id, shove_id previous);

/* What the joint applied to b over the last step, in N and N m, in world axes and about b's anchor. Either result may
 * be null. */
shove_status shove_joint_load(shove_world *world, shove_id id, shove_vec3 *force, shove_vec3 *torque);
/* Where the joint's two frames now are in the world. X is its axis. Either result may be null. */
shove_status shove_joint_frames(shove_world *world, shove_id id, shove_pose *on_a, shove_pose *on_b);

#ifdef __cplusplus
}
#endif

#endif
