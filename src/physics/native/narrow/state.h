/* How pairs are routed to kernels, and the chunks in which threads take them. */
#ifndef SHOVE_NATIVE_NARROW_STATE_H
#define SHOVE_NATIVE_NARROW_STATE_H

#include "collide/kernels.h"
#include "physics/native/plan/state.h"

/* Beside the convex routes: a mesh that is not dynamic against a capsule, box or hull; and every other pair with a
 * mesh. */
enum { ROUTE_MESH = CONVEX_ROUTE_COUNT, ROUTE_MESH_GENERAL, ROUTE_COUNT };

static inline uint32_t pair_route(const pair *self) { return self->state >> PAIR_ROUTE_SHIFT; }

/* Whether the manifold is one of those that the pair has in use. */
static inline bool pair_has_manifold(const pair *it, uint32_t item) {
    return item - it->manifold < MESH_MANIFOLDS && (it->state >> (item - it->manifold) & 1);
}

typedef ARRAY(shove_body_event) event_array;

/* A run of active pairs, and what one worker found in it. All lists are of pairs, in ascending order. */
enum { PAIRS_PER_CHUNK = 256 };

typedef struct pair_chunk {
    _Alignas(CACHE_LINE) uint32_t first, count;
    link_array links;
    event_array events;
    uint32_t leaving_count, waking_count, watched_count, fast_count;
    bool bounces;                         /* an elastic or toothed contact is about to be struck */
    uint8_t leaving[PAIRS_PER_CHUNK];     /* the boxes have parted, or both rest */
    uint8_t waking[2 * PAIRS_PER_CHUNK];  /* something active touches a sleeper, or has left it */
    uint8_t watched[PAIRS_PER_CHUNK];     /* may have an event */
    uint8_t fast[PAIRS_PER_CHUNK];        /* a part turns too far for one step */
    uint8_t inner_steps[PAIRS_PER_CHUNK]; /* beside those: how many it needs */
} pair_chunk;

#endif
