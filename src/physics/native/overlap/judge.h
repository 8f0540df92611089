/* The stages of `overlaps_resolve`: finding the bodies (suspects.c), judging their contacts (judge.c), choosing a way
 * out (ways.c, shelter.c), and pushing along it (push.c). */
#ifndef SHOVE_NATIVE_OVERLAP_JUDGE_H
#define SHOVE_NATIVE_OVERLAP_JUDGE_H

#include "physics/native/overlap/overlap.h"

/* In a link's `item`: the link is to go. */
#define LINK_DROPPED UINT32_MAX

/* A body that is this many times the size of another is like the ground to it. */
#define GROUND_RADII 2.0f

/* All the contacts between two bodies. */
typedef struct overlap {
    overlap_contact *contacts, *end;
    const body_escape *recalled; /* the last step's way, if there was one */
    bool crowded;                /* the mover is in too many bodies to search for a way out of each */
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

/* False when out of memory. */
bool overlap_judge(native *self, overlap *found);
/* A body is sheltered if it is in something overhead, while its centre is in the open and has a floor under it. It may
 * be only tangled, if it stands on nothing and what it is in is small. */
typedef enum shelter { SHELTER_NONE, SHELTER_OR_TANGLE, SHELTER_CERTAIN } shelter;
shelter overlap_shelter(native *self, const overlap *found);
/* Whether it is with a heightfield that is over the mover's centre. */
bool overlap_is_underground(const native *self, const overlap_contact *it);
/* False if the mover has none, or is to be left where it is. */
bool overlap_find_way(native *self, const overlap *found, body_escape *way);
/* Rewrites the deepest contact, and marks the links of those that are in the way as dropped. */
void overlap_push(native *self, const overlap *found, const body_escape *way);
/* Marks its link as dropped. */
void overlap_drop(const native *self, const overlap_contact *it);

#endif
