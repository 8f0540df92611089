/* Reading where objects are, how they move and what they touch, whatever their mobility. */
#ifndef SHOVE_WORLD_OBJECTS_POSE_H
#define SHOVE_WORLD_OBJECTS_POSE_H

#include "world/errors.h"

/* With the rotation of its looks. */
shove_body_state object_state(const shove_world *world, const object *it);
/* What its joints' frames are measured from: its body's pose, or its own if it has no body. */
shove_pose object_frame(const shove_world *world, const object *it);

/* The velocity of the object's matter at a point in the world. `state` is its body's. */
static inline dvec3 velocity_at(const object *it, const shove_body_state *state, dvec3 point) {
    dvec3 arm = dvec3_sub(point, pose_point(state->pose, it->center));
    return dvec3_add(state->velocity, dvec3_cross(state->angular_velocity, arm));
}

/* Writes the body's contacts to `world->contacts` from index `from` on. False when out of memory. */
bool object_contacts(shove_world *world, const object *it, uint32_t from);

/* The vector, shortened to `most` if it is longer. */
static inline dvec3 no_longer_than(dvec3 vector, double most) {
    double length = dvec3_length(vector);
    return length > most ? dvec3_scale(vector, most / length) : vector;
}

#endif
