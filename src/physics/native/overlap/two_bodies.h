/* Two bodies as the two sets of parts that `escape_find` takes. */
#ifndef SHOVE_NATIVE_OVERLAP_TWO_BODIES_H
#define SHOVE_NATIVE_OVERLAP_TWO_BODIES_H

#include "collide/escape.h"
#include "physics/native/state.h"

/* In the units of a problem's work: trying one box of a tree. */
enum { BOX_WORK = 4 };

/* The problem's frame has the world's axes, and the mover's centre as its origin. */
typedef struct two_bodies {
    const native *self;
    uint32_t mover, other; /* the second is 0 for all that is anchored */
    dvec3 origin;
    escape_problem problem;
} two_bodies;

/* Sets the problem's searches and bounds, and clears the rest of it. */
void two_bodies_start(two_bodies *bodies, const native *self, uint32_t mover, uint32_t other);

#endif
