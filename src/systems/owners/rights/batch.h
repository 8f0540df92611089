/* A change that has several parts is checked whole before any part is made. A batch holds the parts that have been
 * permitted so far, so that each later part is judged as if they were already in the world. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_BATCH_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_BATCH_H

#include "collide/broad/tree.h"
#include "systems/owners/rights/draft.h"

/* What the rules for placing need to know of a body, be it in the world or only planned. */
typedef struct neighbour {
    const shove_shape *shape;
    shove_pose frame;
    shove_motion motion;
    uint32_t account;
    shove_surface surface; /* its `sensor` and `class_index` */
} neighbour;

/* A zeroed one is empty. */
typedef struct batch {
    ARRAY(neighbour) bodies; /* their shapes are held */
    tree bounds;             /* of each body, from the first one's position */
    keymap changed;          /* the ids of the objects that are to change, whose present bodies no longer count */

    /* What it adds to its owner's totals. */
    uint64_t complexity, source_bytes;
    double motor_force;
} batch;

/* `it` is null for a new object, which is to be `account`'s. */
shove_status batch_add(shove_world *world, batch *all, const object *it, uint32_t account, const draft *after);
void batch_release(shove_world *world, batch *all);

static inline bool batch_changes(const batch *all, shove_id id) {
    return all && keymap_find(&all->changed, (keymap_key){id, 0});
}

/* Visits each body whose bounds meet those of the draft's, with how many of its parts' bounds do, until the visitor
 * gives false. */
typedef bool neighbour_visitor(void *context, const neighbour *other, uint32_t parts);
void batch_search(const batch *all, const draft *near, neighbour_visitor *visit, void *context);

#endif
