/* Ends a step for a block of bodies, whichever solver has moved them. */
#ifndef SHOVE_NATIVE_BODIES_WIDE_COMMIT_H
#define SHOVE_NATIVE_BODIES_WIDE_COMMIT_H

#include "physics/native/state.h"
#include "physics/native/wide/records.h"

/* The lanes beyond `count` repeat the last body, but their results mean nothing. */
typedef struct body_ending {
    lane_indices ids;
    wide_pose pose; /* at the step's start, until it is committed */
    wide_mass mass;
    wide_result result;
    uint32_t first, count;
} body_ending;

/* The block from the plan's body `first` on, of which `left` are there. All but the result is filled in. */
KERNEL void ending_start(const native *self, uint32_t first, uint32_t left, body_ending *bodies) {
    bodies->first = first;
    bodies->count = left < LANES ? left : LANES;
    for (uint32_t lane = 0; lane < LANES; lane++)
        bodies->ids.at[lane] = self->plan.bodies.items[first + (lane < left ? lane : left - 1)];
    GATHER(bodies->pose, self->poses.items, bodies->ids.at);
    GATHER(bodies->mass, self->masses.items, bodies->ids.at);
}

/* The result need have only what a solver gives: the travel, turn, angle, velocities, `pushed` and `held`. */
void WIDE(commit_bodies)(native *self, body_ending *bodies);
void WIDE(commit_results)(native *self, const group *solved);

#endif
