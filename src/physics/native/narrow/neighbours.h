/* Mends a pair's contacts where a part has neighbours that are fixed to it: the other parts of its body or, if it
 * stands still in the world, all else that does. It reads no pose of a body that moves, so it is safe on any thread, in
 * the narrow phase and in the solver. */
#ifndef SHOVE_NATIVE_NARROW_NEIGHBOURS_H
#define SHOVE_NATIVE_NARROW_NEIGHBOURS_H

#include "physics/native/state.h"

static inline bool may_have_seams(const native *self, uint32_t proxy_id) {
    uint32_t id = proxy_body(self, proxy_id);
    return (self->nodes.items[id] == NODE_FIXED || self->efforts.items[id].many_parts) &&
           self->parts.items[proxy_id].shape->kind != PART_CAPSULE;
}

/* Part b in part a's frame. `behind` and `ahead` lead to where it is at the step's start and end. */
typedef struct pair_path {
    transform pose;
    vec3 behind, ahead;
} pair_path;

/* Returns whether the patch has changed. */
bool pair_mend_patch(native *self, const pair *owner, const pair_path *path, uint32_t worker, patch *found);
/* For the points that a pair with a mesh has just left in the worker's scratch. */
void pair_mend_points(native *self, const pair *owner, const mesh_pair *input, uint32_t worker);

#endif
