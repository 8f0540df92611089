/* Planning a step: its islands (islands.c), which solver each gets and how many sub-steps (effort.c), the systems of
 * the direct solver (systems.c), the groups that threads take (plan.c), and the order in which a group's constraints
 * fill lanes (schedule.c). Nothing about one island is decided by another. */
#ifndef SHOVE_NATIVE_PLAN_H
#define SHOVE_NATIVE_PLAN_H

#include "physics/native/native.h"

enum { TIER_COUNT = 9, LEAST_SUBSTEPS = 4 };

/* A group with fewer constraints than this gains nothing from being shared among threads. */
enum { LEAST_SHARED_CONSTRAINTS = 1800 };

/* How a tier of the iterative solver works. Each sub-step, a constraint forgets `decay` of its impulse and asks to
 * close `correction` of its error. That makes it a spring of angular frequency sqrt(correction / decay) / sub-step on
 * its effective mass (Catto's soft constraints). With two sweeps it stays stable under any load while correction is
 * below twice the decay, and the further below, the more it damps. */
typedef struct tier {
    uint32_t substeps;
    float decay, correction, joint_correction;
} tier;

tier tier_at(uint32_t index);

/* Finds the islands, and sorts those that stay awake into groups. False when out of memory. */
bool plan_step(native *self);
/* Call once the plan is final: tells each body what its island needed, and lists the islands that got extra work. */
bool plan_conclude(native *self);

void island_remember(const island *home, island_memory *memory);

/* Numbers the islands, and measures them. False when out of memory. */
bool islands_find(native *self);
/* Measures them again without what their systems have taken. */
void islands_measure_rest(native *self);

/* Sets the island's estimates and its tier, and whether it should be one system. */
void effort_choose(const native *self, island *judged);
/* Once the systems are gathered, for an island that has other constraints: settles the tier for those. */
void effort_choose_for_rest(const native *self, island *judged);
/* Whether the iterative solver would hold this joint badly, in any island. */
bool joint_is_demanding(const native *self, uint32_t id, uint32_t a, uint32_t b);

/* Makes the systems: whole islands, and then the machines within others. False when out of memory. */
bool systems_gather(native *self);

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
static inline island *link_island(const native *self, const link *found) {
    uint32_t a = self->nodes.items[found->a], b = self->nodes.items[found->b];
    return plan_island_of(self, a > b ? a : b);
}

/* A system takes each link whose awake bodies are all its own. */
static inline uint32_t link_system(const native *self, const link *found) {
    uint32_t a = self->nodes.items[found->a], b = self->nodes.items[found->b], high = a > b ? a : b, low = a ^ b ^ high;
    const uint32_t *systems = self->plan.system_of.items;
    if (!node_is_awake(high) || (found->unfelt && !node_is_awake(found->unfelt == 1 ? b : a)))
        return NO_SYSTEM;
    uint32_t system = systems[high - NODE_FIRST_AWAKE];
    return !node_is_awake(low) || systems[low - NODE_FIRST_AWAKE] == system ? system : NO_SYSTEM;
}

/* Only its own bodies act on it, so its momentum is kept. */
static inline bool island_is_free(const island *it) { return !it->supported && !it->unstoppable; }

/* The iterative solver's yield could take one of its bodies through another. */
static inline bool island_is_thin(const island *judged) {
    return judged->thinness * MOST_YIELD > 1 && judged->bodies > 1;
}

static inline bool island_sleeps(const native *self, const island *judged) {
    return self->def.sleep && judged->still_time >= SLEEP_DELAY;
}

/* A solver's slots: one fixed body, a gap (caches fetch lines in pairs), and then the group's bodies. */
enum { FIXED_SLOT = 0, FIRST_BODY_SLOT = 2 };

/* Fills the workspace's layout, bodies, seats, spans, stages and regions. The order of solving does not depend on
 * `lanes`. */
bool schedule_group(native *self, const group *solved, uint32_t lanes, workspace *space);

/* Null unless it was solved in this round. */
static inline island *tried_island(const native *self, uint32_t a, uint32_t b) {
    island *home =
        plan_island_of(self, self->nodes.items[a] > self->nodes.items[b] ? self->nodes.items[a] : self->nodes.items[b]);
    return home && home->group != NO_GROUP && !home->stored ? home : NULL;
}

#endif
