#ifndef SHOVE_NATIVE_BROAD_PART_TREE_H
#define SHOVE_NATIVE_BROAD_PART_TREE_H

#include "physics/native/state.h"

/* Gives this many proxies a node. False when out of memory. */
bool tree_nodes_reserve(native *self, size_t count);

/* Builds the tree over the body's parts, whose geometries are set, and sets those of its TREE_BOX. */
void tree_build(native *self, uint32_t id);

typedef bool box_test(void *context, const aabb *box);

/* Visits the body's parts that are hidden, and whose boxes `meets` accepts unless it is null. False if the visitor has
 * ended the search. */

bool tree_search(const native *self, uint32_t id, box_test *meets, proxy_visitor *visit, void *context);

static inline const aabb *branch_box(const native *self, uint32_t branch) {
    return &self->tree_nodes.items[branch / 2].boxes[branch % 2];
}

#endif
