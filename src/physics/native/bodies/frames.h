/* Poses and velocities of any body, be it a member of an assembly or not. */
#ifndef SHOVE_NATIVE_BODIES_FRAMES_H
#define SHOVE_NATIVE_BODIES_FRAMES_H

#include "physics/native/state.h"

/* A part's frame in world axes, measured from `origin`. */
static inline transform part_frame_from(const native *self, uint32_t proxy_id, dvec3 origin) {
    const body_pose *pose = &self->poses.items[proxy_body(self, proxy_id)];
    const part_geometry *part = &self->geometries.items[proxy_id];
    vec3 center = vec3_from(dvec3_sub(pose_center(pose), origin));
    return transform_mul((transform){center, pose->turn}, (transform){part->position, part->turn});
}

/* The pose of any body's origin: now, and before the last step if it moved in that. */
shove_pose body_frame(const native *self, uint32_t id);
shove_pose body_previous_frame(const native *self, uint32_t id);
/* One of a joint's frames, in the world. */
shove_pose joint_frame(const native *self, uint32_t id, uint32_t end);
/* The velocity of any body's centre, and its spin. */
void body_velocities(const native *self, uint32_t id, vec3 *velocity, vec3 *spin);

#endif
