/* Things are mostly spawned many alike, so a world remembers the plans of its last few kinds of plain body. A plan that
 * is recalled is exactly the one that would be made, and has passed the same checks. */
#ifndef SHOVE_WORLD_OBJECTS_MOULDS_H
#define SHOVE_WORLD_OBJECTS_MOULDS_H

#include "world/objects/body.h"

enum { MOULD_BITS = 3, MOULD_COUNT = 1 << MOULD_BITS };

/* It holds no references. Its texts name classes and owners, which last as long as the world. */
typedef struct mould {
    uint64_t rows; /* those of `def` that bear on the body and are not at their defaults; 0 if it is empty */
    body_plan plan;
    shove_surface surface;
    shove_object_def def;
} mould;

/* In both, each row of the checked `def` that is not in `given` has its default. */
void mould_remember(shove_world *world, const shove_object_def *def, uint64_t given, const body_plan *plan);
/* Null if there is none. As after `body_plan_make`, the caller releases `plan->body.shape`. */
body_plan *mould_recall(shove_world *world, const shove_object_def *def, uint64_t given);
/* Call when a shape ends or a snapshot is restored. */
void moulds_forget(shove_world *world);

#endif
