/* Reading the plan: its lists of links, and the island or system that a link belongs to. */
#ifndef SHOVE_NATIVE_PLAN_LOOKUP_H
#define SHOVE_NATIVE_PLAN_LOOKUP_H

#include "physics/native/state.h"

/* List 0 is the joints', and the others are the chunks'. */
static inline uint32_t link_list_count(const native *self) { return 1 + self->chunk_count; }

static inline const link_array *link_list(const native *self, uint32_t index) {
    return index ? &self->chunks.items[index - 1].links : &self->plan.joint_links;
}

/* Null unless the node is awake. */
static inline island *plan_island_of(const native *self, uint32_t node) {
    return node_is_awake(node) ? &self->plan.islands.items[self->plan.island_of.items[node - NODE_FIRST_AWAKE]] : NULL;
}

/* Null if neither body is awake. */
static inline island *island_between(const native *self, uint32_t a, uint32_t b) {
    uint32_t node_a = self->nodes.items[a], node_b = self->nodes.items[b];
    return plan_island_of(self, node_a > node_b ? node_a : node_b);
}

/* Null unless it was solved in this round. */
static inline island *tried_island(const native *self, uint32_t a, uint32_t b) {
    island *home = island_between(self, a, b);
    return home && home->group != NO_GROUP && !home->stored ? home : NULL;
}

/* A one-way contact does nothing while the body that would feel it is at rest, as a stopped one is. */
static inline bool moves_nothing(uint32_t node_a, uint32_t node_b, uint8_t unfelt) {
    return unfelt && !node_is_awake(unfelt == 1 ? node_b : node_a);
}

/* A system takes each link whose awake bodies are all its own. */
static inline uint32_t link_system(const native *self, const link *found) {
    uint32_t a = self->nodes.items[found->a], b = self->nodes.items[found->b], high = a > b ? a : b, low = a ^ b ^ high;
    const uint32_t *systems = self->plan.system_of.items;
    if (!node_is_awake(high) || moves_nothing(a, b, found->unfelt))
        return NO_SYSTEM;
    uint32_t system = systems[high - NODE_FIRST_AWAKE];
    return !node_is_awake(low) || systems[low - NODE_FIRST_AWAKE] == system ? system : NO_SYSTEM;
}

static inline bool island_is_direct(const island *judged) { return judged->systems && !judged->carried.constraints; }

/* Only its own bodies act on it, so its momentum is kept. */
static inline bool island_is_free(const island *it) { return !it->supported && !it->unstoppable; }

/* The iterative solver's yield could take one of its bodies through another. */
static inline bool island_is_thin(const island *judged) {
    return judged->thinness * MOST_YIELD > 1 && judged->bodies > 1;
}

static inline bool island_sleeps(const native *self, const island *judged) {
    return self->def.sleep && judged->still_time >= SLEEP_DELAY;
}

#endif
