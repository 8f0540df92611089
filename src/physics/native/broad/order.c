/* Keeps the awake bodies and the active pairs in the order of the broad phase's tree, which is spatial. Each thread's
 * share of any loop is then the same part of the world, and what it wrote in one stage is still in its cache for the
 * next. */
#include "physics/native/broad/order.h"

#include <string.h>

static void order_awake(native *self) {
    const index_array *entries = &self->broad.trees[HOME_ACTIVE].ids;
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < entries->count; entry++) {
        uint32_t proxy_id = entries->items[entry], id = proxy_body(self, proxy_id);
        if (node_is_awake(self->nodes.items[id]) && self->bodies.items[id].first_proxy == proxy_id) {
            self->nodes.items[id] = NODE_FIRST_AWAKE + count;
            self->awake.items[count++] = id;
        }
    }
}

/* The tree's group for the pair's smaller part, which is b unless that rests. */
static uint32_t pair_place(const native *self, const pair *placed) {
    const proxy_place *a = &self->broad.places.items[placed->proxy_a], *b = &self->broad.places.items[placed->proxy_b];
    const proxy_place *chosen = b->home == HOME_ACTIVE ? b : a;
    return chosen->home == HOME_ACTIVE && chosen->entry < self->broad.trees[HOME_ACTIVE].ids.count
               ? chosen->entry / TREE_FAN
               : 0;
}

static bool order_pairs(native *self) {
    uint32_t count = self->pairs.count, groups = self->broad.trees[HOME_ACTIVE].levels[0].count + 1;
    if (!ARRAY_RESERVE(self->allocator, self->spare_pairs, count) ||
        !ARRAY_RESERVE(self->allocator, self->pair_places, count + groups))
        return false;
    uint32_t *places = self->pair_places.items, *starts = places + count;
    memset(starts, 0, groups * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[places[i] = pair_place(self, &self->pairs.items[i])]++;
    for (uint32_t place = 0, start = 0; place < groups; place++) {
        uint32_t size = starts[place];
        starts[place] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        self->spare_pairs.items[starts[places[i]]++] = self->pairs.items[i];
    memcpy(self->pairs.items, self->spare_pairs.items, count * sizeof *self->pairs.items);
    return true;
}

bool pairs_keep_order(native *self) {
    bool resorted = self->ordered_for_sort != self->broad.active_sorts;
    if (resorted)
        order_awake(self);
    self->ordered_for_sort = self->broad.active_sorts;
    if (self->pairs.count <= PAIRS_PER_CHUNK ||
        (!resorted && self->pairs_out_of_order < self->pairs.count / PAIRS_PER_NEW_PAIR))
        return true;
    self->pairs_out_of_order = 0;
    return order_pairs(self);
}
