/* A body's parts, each with a proxy in the broad phase (parts.c). A moving body of many parts has a tree of them
 * (part_tree.c), and shows the broad phase only those that something comes near (exposure.c). */
#ifndef SHOVE_NATIVE_PARTS_H
#define SHOVE_NATIVE_PARTS_H

#include "physics/native/native.h"

/* The first of the body's own parts; the rest are its siblings. Not for a composite. */
static inline uint32_t first_part(const native *self, uint32_t id) {
    uint32_t first = self->bodies.items[id].first_proxy;
    return is_tree_box(self, first) ? self->parts.items[first].sibling : first;
}

/* Room for this many more, in one body or several. */
bool parts_reserve(native *self, size_t extra);
/* Gives this many proxies a node. False when out of memory. */
bool tree_nodes_reserve(native *self, size_t count);
/* Room must be reserved. */
void parts_add(native *self, uint32_t id, const shove_surface *surfaces);
void parts_remove(native *self, uint32_t id);
/* Gives the parts new proxies, so that all their pairs are made afresh. Room must be reserved. They are hidden, and
 * must then be laid out. */
void parts_replace(native *self, uint32_t id);
/* All that, and wakes the body. */
void parts_renew(native *self, uint32_t id);
/* Removes the body's TREE_BOX, if it has one. */
void parts_drop_tree(native *self, uint32_t id);
/* Places the owner's parts in the frame of the body that the solver moves. */
void parts_set_geometries(native *self, uint32_t owner);
/* Gives a body that the solver moves its proxies: its own parts or, for a composite, its members'. Room for a TREE_BOX
 * must be reserved if it is lone or a composite. */
void parts_lay_out(native *self, uint32_t id);
/* Puts a hidden part in the broad phase, and in its body's list after the TREE_BOX. */
void part_expose(native *self, uint32_t proxy_id);

/* Makes its proxies active, with boxes that cover the next step. */
void parts_activate(native *self, uint32_t id);
/* Makes them active with the boxes that they have: in a step, pairs are judged by the boxes that the broad phase saw.
 */
void parts_rouse(native *self, uint32_t id);
void parts_rest(native *self, uint32_t id);
shove_status native_refilter(void *backend, shove_body id);

/* Builds the tree over the body's parts, whose geometries are set, and sets those of its TREE_BOX. */
void tree_build(native *self, uint32_t id);
/* Visits the body's parts that are hidden, and whose boxes `meets` accepts unless it is null. False if the visitor has
 * ended the search.
 */
typedef bool box_test(void *context, const aabb *box);
bool tree_search(const native *self, uint32_t id, box_test *meets, proxy_visitor *visit, void *context);

static inline const aabb *branch_box(const native *self, uint32_t branch) {
    return &self->tree_nodes.items[branch / 2].boxes[branch % 2];
}

/* Exposes the parts that the active pairs from `first` on come near. Returns whether there were any. */
bool trees_expose(native *self, uint32_t first);
/* Now and then, hides the parts that nothing has come near since the last time. */
void trees_hide_unwanted(native *self);

#endif
