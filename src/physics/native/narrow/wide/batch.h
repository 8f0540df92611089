/* A batch of pairs in the narrow phase, which finds the pairs that need colliding (chunks.c), collides them
 * (collide.c), and keeps the results (manifolds.c). */
#ifndef SHOVE_NATIVE_NARROW_WIDE_BATCH_H
#define SHOVE_NATIVE_NARROW_WIDE_BATCH_H

#include "physics/native/state.h"
#include "physics/native/wide/records.h"

/* A pair to collide as it will stand `time` seconds into the step, after `round` such advances. `least_gap` is its gap
 * at the step's start if that was an overlap, else 0; `first_closing` is how fast it was closing then. */
#define NARROW_TASK_FIELDS(number, bits, vector, rotation) \
    bits pair, body_a, body_b; \
    number extra_travel, time, round, least_gap, first_closing;
RECORD(narrow_task, NARROW_TASK_FIELDS);
WIDE_RECORD(wide_task, NARROW_TASK_FIELDS);

/* The step that pairs are collided for: the world's, or an island's inner one. Tasks name their bodies in `poses`. */
typedef struct narrow_step {
    const body_pose *poses;
    float seconds;
    uint32_t worker;
} narrow_step;

/* The two bodies of each pair at its task's time, in world axes, measured from a's centre of mass. */
typedef struct pair_batch {
    wide_task task;
    wide_pair pair;
    wide_pose a, b; /* at the step's start */
    wvec3 offset;   /* of b's centre */
    wvec3 part_origin;
    wquat part_turn; /* part a's frame */
    wide radius_b;
    wide curve;  /* m: the largest radius of curvature that either part has, apart from its flat faces */
    wide margin; /* between parts at rest */
    wide graze;
    mask thin;
    wvec3 middle;        /* of the smaller part */
    wide inner;          /* m: how far its surface is sure to be from there; negative if it is part a */
    wvec3 approach;      /* of b, at the smaller part's middle */
    wide spin_speed;     /* m/s: the most that turning adds to that */
    wide approach_spin;  /* rad/s: how fast the larger part turns the approach */
    wide own_spin_speed; /* m/s: what the smaller part's own turning adds */
    float seconds;       /* of the step */
    uint32_t count, worker;
} pair_batch;

/* A patch in world axes, with the speed at which each point closes. */
typedef struct world_patch {
    wvec3 normal, points[PATCH_POINTS];
    wide gaps[PATCH_POINTS], closing[PATCH_POINTS];
    wide count;
} world_patch;

KERNEL bool is_general(uint32_t route) { return route == ROUTE_GENERAL || route == ROUTE_MESH_GENERAL; }

KERNEL const shape_part *lane_shape(const native *self, wide proxies, uint32_t lane) {
    return self->parts.items[((wide_int)proxies)[lane]].shape;
}

KERNEL mask has_point(wide count, int point) { return less(splat((float)point), count); }

#endif
