/* The life of a pair of parts (pairs.c), and what pairs report (events.c). */
#ifndef SHOVE_NATIVE_PAIRS_H
#define SHOVE_NATIVE_PAIRS_H

#include "physics/native/native.h"

/* What two proxies of different bodies do when they meet. Safe on any thread during a step. */
shove_pair_response pair_response(const native *self, uint32_t a, uint32_t b);

/* Of part b's middle against a's. */
vec3 pair_velocity(const native *self, const pair *it);

/* `a` is of no earlier kind than `b`. */
uint32_t pair_route_for(const native *self, uint32_t a, uint32_t b);

/* Makes the pairs that the broad phase finds. Parts may be hidden only once in a step, whose narrow phase then ends
 * their pairs. False when out of memory. */
bool pairs_add_new(native *self, bool hiding);
/* Call once the unsettled bodies are regrouped. Their pairs end if they may no longer meet, or are collided afresh. */
void pairs_review(native *self);
/* Reorders the awake bodies and the active pairs if they need it (order.c). False when out of memory. */
bool pairs_keep_order(native *self);
/* Brings every active pair's manifolds up to date and lists them as links, waking whatever is touched. */
bool pairs_update(native *self);
/* Ends the pairs whose boxes have parted, and parks those that rest. */
void pairs_retire(native *self);
/* Parks every active pair that rests, between steps. */
void pairs_park_resting(native *self);
void pairs_unpark(native *self, uint32_t id);

/* Appends the step's touches, enters and leaves to the events. False when out of memory. */
bool pairs_report(native *self);

/* By its owner's motion, which an assembly does not change. */
static inline bool part_is_dynamic(const native *self, uint32_t proxy_id) {
    return self->bodies.items[self->parts.items[proxy_id].owner].motion == SHOVE_MOTION_DYNAMIC;
}

/* Whether the manifold is one of those that the pair has in use. */
static inline bool pair_has_manifold(const pair *it, uint32_t item) {
    return item - it->manifold < MESH_MANIFOLDS && (it->state >> (item - it->manifold) & 1);
}

#endif
