/* A body's parts, each with a proxy in the broad phase. A moving body of many parts has a tree of them (part_tree.h),
 * and shows the broad phase only those that something comes near (exposure.h). */
#ifndef SHOVE_NATIVE_BROAD_PARTS_H
#define SHOVE_NATIVE_BROAD_PARTS_H

#include "physics/native/state.h"

/* Reserves capacity for this many more, in one body or several. */
bool parts_reserve(native *self, size_t extra);
/* Capacity must be reserved. */
void parts_add(native *self, uint32_t id, const shove_surface *surfaces);
void parts_remove(native *self, uint32_t id);
/* Gives the parts new proxies, so that all their pairs are made afresh. Capacity must be reserved. They are hidden, and
 * must then be laid out. */
void parts_replace(native *self, uint32_t id);
/* Removes the body's TREE_BOX, if it has one. */
void parts_drop_tree(native *self, uint32_t id);
/* Places the owner's parts in the frame of the body that the solver moves. */
void parts_set_geometries(native *self, uint32_t owner);
/* Gives a body that the solver moves its proxies: its own parts or, for a composite, its members'. Capacity for a
 * TREE_BOX must be reserved if it is lone or a composite. */
void parts_lay_out(native *self, uint32_t id);
/* Puts a hidden part in the broad phase, and in its body's list after the TREE_BOX. */
void part_expose(native *self, uint32_t proxy_id);

/* Makes its proxies active, with boxes that cover the next step. */
void parts_activate(native *self, uint32_t id);
/* Makes them active with the boxes that they have: in a step, pairs are judged by the boxes that the broad phase
 * saw. */
void parts_wake(native *self, uint32_t id);
void parts_rest(native *self, uint32_t id);

#endif
