/* Joints: their rules, and what a step keeps of them. */
#ifndef SHOVE_NATIVE_JOINTS_STATE_H
#define SHOVE_NATIVE_JOINTS_STATE_H

#include "physics/native/records.h"

typedef struct joint_axis {
    float low, high, motor_speed, motor_force, stiffness, damping, target, spring_force, spring_speed;
    bool limited;
} joint_axis;

typedef struct joint {
    uint64_t tag;
    vec3 origin_a, origin_b; /* the anchors, from the bodies' origins */
    quat turns[2];           /* of its frames, in the bodies' */
    quat frames[2];          /* in the frames of the bodies that the solver moves */
    float twist, winding;    /* rad, of a wound joint: where it stands, and where the world was last told */
    uint64_t load_step;      /* of a fused weld: its forces are those of the step before this */
    float gains[2][2];       /* at each end, as its assembly has for any point: for forces and torques. 0 until known */
    vec3 references[2][2];   /* and the force and torque that it gave that assembly at the last search, in its frame */
    float cone, break_force, break_torque;
    shove_angles angles;
    bool radial, coned, collide, live;
    bool weld, fused;   /* it may make its bodies one; and it has */
    bool spent;         /* it has broken, and what it still passes is what it passed before that */
    bool owns_body[2];  /* a hidden static body stands for the world, near enough for single precision */
    joint_axis axes[6]; /* linear, then angular */
    float row_forces[JOINT_MOST_ROWS];
} joint;

/* What each step needs of every joint, kept apart so that the loop over them stays in the cache. */
typedef struct joint_summary {
    uint32_t ends[2];           /* the bodies that the solver moves */
    float tension_a, tension_b; /* copied from its forces while it is linked */
    uint32_t traits;
    bool listed;    /* in the active list */
    bool restless;  /* a motor runs */
    bool holds;     /* it has more than motors */
    bool demanding; /* the iterative solver would hold it badly */
    bool breakable;
    bool open;   /* a weld that will fuse once its frames meet */
    bool broken; /* or removed */
} joint_summary;

/* In a summary's traits: the other joints between its bodies have been looked for since it was bound; and there are
 * some. The outcome depends only on the joints as they are, so neither is saved. */
enum { JOINT_MATCHED = 1 << (JOINT_WOUND_BIT + 1), JOINT_HAS_PEERS = JOINT_MATCHED << 1 };

/* Joints of one sort have about the same work, so they share batches. */
enum { SORT_POINT, SORT_POINT_AND_ROW, SORT_POINT_AND_ROWS, SORT_GENERAL };

#endif
