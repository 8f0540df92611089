/* Bodies that are in each other further than their contacts can undo, or are under a heightfield. */
#ifndef SHOVE_NATIVE_OVERLAP_OVERLAP_H
#define SHOVE_NATIVE_OVERLAP_OVERLAP_H

#include "physics/native/native.h"

/* A pair's slack while its manifold pushes along a way out. Like any negative one, it asks for a collision. */
#define SLACK_ESCAPING (-2.0f)

static inline bool body_is_anchored(const body *it) {
    return it->motion == SHOVE_MOTION_STATIC || it->role == ROLE_GROUNDED;
}

/* A part's frame in world axes, measured from `origin`. */
static inline transform part_frame_from(const native *self, uint32_t proxy_id, dvec3 origin) {
    const body_pose *pose = &self->poses.items[proxy_body(self, proxy_id)];
    const part_geometry *part = &self->geometries.items[proxy_id];
    vec3 center = vec3_from(dvec3_sub(pose_center(pose), origin));
    return transform_mul((transform){center, pose->turn}, (transform){part->position, part->turn});
}

static inline bool is_heightfield(const native *self, uint32_t proxy_id) {
    const mesh *surface = self->parts.items[proxy_id].shape->mesh;
    return surface && surface->solid_below;
}

/* Call before the narrow phase. Reads the last step's ways out from their manifolds. False when out of memory. */
bool overlaps_recall(native *self);
/* Call after it, with the broad phase settled. Where contacts would not part two bodies, replaces them with one that
 * does. False when out of memory. */
bool overlaps_resolve(native *self);
/* Null if the sorted list has none for the two. */
const body_escape *escape_between(const escape_array *list, uint32_t mover, uint32_t other);

/* Call while the bodies that were changed between steps are still listed as disturbed. */
bool heightfield_was_placed(const native *self);
/* Lists the bodies that have just come to be under a heightfield, or with `all`, any awake ones that are. The
 * broad phase must be settled. False when out of memory. */
bool sunken_find(native *self, bool all);
/* Call once the step is over. */
void sunken_raise(native *self);

#endif
