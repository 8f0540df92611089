/* Bodies that are in each other further than their contacts can undo. The stages are finding them (resolve.c), judging
 * their contacts (judge.c), choosing an escape path (paths.c, ceiling.c), and pushing along it (push.c). */
#ifndef SHOVE_NATIVE_OVERLAP_OVERLAP_H
#define SHOVE_NATIVE_OVERLAP_OVERLAP_H

#include "physics/native/bodies/roles.h"

/* In a link's `item`: the link is to go. */
#define LINK_DROPPED UINT32_MAX

/* All the contacts between two bodies. */
typedef struct overlap {
    overlap_contact *contacts, *end;
    const body_escape *recalled; /* the last step's path, if there was one */
    bool crowded;                /* the mover is in too many bodies to search for an escape path from each */
    overlap_contact *deepest;
    bool pinched;    /* that one is with a mesh which lies between two of the mover's flush parts */
    float thickness; /* m: of the thinner of the deepest contact's parts that can move */
    bool opposed;    /* undoing the deepest contact would deepen another */
    bool on_mesh, on_heightfield;
} overlap;

static inline link *link_of(const native *self, const overlap_contact *it) {
    return &self->chunks.items[it->chunk].links.items[it->link];
}

static inline bool is_buried(const link *it) { return it->load.size >= SIZE_BURIED; }

static inline bool is_convex(const native *self, uint32_t id) {
    return !self->efforts.items[id].many_parts && !self->parts.items[self->bodies.items[id].first_proxy].shape->mesh;
}

/* It has many parts or pieces, and has been placed since it last moved. Some may be wholly beyond a surface. */
static inline bool is_new_build(const native *self, uint32_t id) {
    return !self->bodies.items[id].moved_in_step && !is_convex(self, id);
}

/* The one that is awake or, of two, the smaller. */
static inline uint32_t mover_of(const native *self, uint32_t a, uint32_t b) {
    if (!node_is_awake(self->nodes.items[a]) || !node_is_awake(self->nodes.items[b]))
        return node_is_awake(self->nodes.items[a]) ? a : b;
    float radius_a = self->efforts.items[a].radius, radius_b = self->efforts.items[b].radius;
    return radius_a < radius_b || (radius_a == radius_b && a < b) ? a : b;
}

static inline uint32_t other_of(const native *self, uint32_t a, uint32_t b, uint32_t mover) {
    return body_is_anchored(&self->bodies.items[a ^ b ^ mover]) ? 0 : a ^ b ^ mover;
}

#endif
